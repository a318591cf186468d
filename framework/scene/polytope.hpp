#pragma once

#include <lamina/scene/bounds.hpp>

#include <vector>

namespace lamina {

// The corners, some more than once, of what is left of `box` where dot(plane, (p, 1)) >= 0 for all planes.
std::vector<dvec3> corners_of(const Bounds& box, std::vector<dvec4> planes);

} // namespace lamina
