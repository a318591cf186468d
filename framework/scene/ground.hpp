#pragma once

#include <lamina/base/random.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina {

// Random points, spread evenly over the upward faces of `ground` as displacement leaves them, and inside `box` if there
// is one. Throws if hardly any of the ground is.
std::vector<dvec3> scatter_over(const Scene& scene, const std::vector<Object>& ground, size_t count,
                                const std::optional<Bounds>& box, Random& random);

} // namespace lamina
