#pragma once

#include <lamina/graph/plan.hpp>
#include <lamina/render/shaders.hpp>

namespace lamina {

// Into a framebuffer.
bool draws(const StepLayout& step);

bool is_color_target(const Plan& plan, const Plan::Target& target);

// The step's shaders for objects that have the macros `variant`, told what the plan gives them.
gl::ProgramSource source_of(const Step& step, const Plan& plan, const Plan::Running& running,
                            const std::set<std::string>& variant);

} // namespace lamina
