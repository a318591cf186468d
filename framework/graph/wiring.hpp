#pragma once

#include <lamina/graph/plan.hpp>

namespace lamina {

// The first half of compile(): connects each read to the nearest earlier writer. The result holds every step that
// could run, whether or not anything needs it, and has no lifetimes or textures yet.
Plan wire(const std::vector<StepLayout>& steps, const std::string& output);

} // namespace lamina
