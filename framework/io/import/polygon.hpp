#pragma once

#include <lamina/base/math.hpp>

#include <span>
#include <vector>

namespace lamina {

// Appends the n − 2 triangles that fill a polygon of n corners, which may be concave. Assimp has a step for this, but
// some of its versions leave holes.
void triangulate(std::span<const uint32_t> corners, const std::vector<vec3>& positions, std::vector<uint32_t>& indices);

} // namespace lamina
