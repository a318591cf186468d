#pragma once

#include <lamina/base/math.hpp>

#include <span>

namespace lamina {

// How far a texture slides over the surface when the `finer` triangles give way to the `coarser` ones: the mean
// distance from a vertex that is gone to where its UV lies now. After Cohen, Olano and Manocha, "Appearance-Preserving
// Simplification", 1998.
float texture_slip(std::span<const vec3> positions, std::span<const vec2> uvs, std::span<const uint32_t> finer,
                   std::span<const uint32_t> coarser);

} // namespace lamina
