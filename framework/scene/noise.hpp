#pragma once

#include <lamina/base/math.hpp>

namespace lamina {

// The same random number from 0 to 1 for the same cell.
float hash(ivec2 cell);

// Smooth noise from 0 to 1 with `cells` features across, and finer octaves. It repeats every 1 in u and v.
float noise(vec2 uv, int cells, int octaves = 4);

} // namespace lamina
