#pragma once

#include <lamina/graph/plan.hpp>

// A plan for people to read. `steps` are those that it was compiled from.
namespace lamina {

struct PlanMemory {
    size_t textures = 0; // bytes, as the plan shares them
    size_t unshared = 0; // if each resource had its own
};

PlanMemory memory_of(const Plan& plan);
size_t bytes_of(const Plan::Resource& resource);

// "RGBA8 1280x720", "buffer", "draw list"
std::string shape_text(const Plan::Resource& resource);
std::string_view name_of(StepKind kind);

// With no folder, so that it tells nothing of the machine.
std::string label_of(const StepLayout& step);

// The resources that a step finds, and those that it writes, as indices into the plan's.
std::vector<size_t> reads_of(const Plan::Running& running);
std::vector<size_t> writes_of(const Plan::Running& running);
std::string names_of(const Plan& plan, const std::vector<size_t>& resources);

// The passes whose hooks run in a step.
std::vector<std::string> hooked_passes(const Plan::Running& running);

// `drawn` has what each of the plan's steps drew, in words.
std::string plan_as_text(const Plan& plan, const std::vector<StepLayout>& steps,
                         const std::map<size_t, std::string>& drawn);
std::string plan_as_dot(const Plan& plan, const std::vector<StepLayout>& steps);

} // namespace lamina
