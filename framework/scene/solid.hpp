#pragma once

#include <lamina/base/math.hpp>

#include <span>

namespace lamina {

// Whether the triangles are closed surfaces that all face outwards. From outside, no back face of those shows.
bool is_solid(std::span<const vec3> positions, std::span<const uint32_t> indices);

} // namespace lamina
