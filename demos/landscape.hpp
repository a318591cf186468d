#pragma once

#include "textures.hpp"

// Ground and horizons made from noise.
namespace lamina::demos {

// A mountainous island from above, with the sea at height 0 all around. It is meant to be a fifth as high as wide.
Material island(Scene& scene);

// Rolling grassland.
Texel meadow(vec2 uv);

// The sky over mountains and a lake, seen from a round chequered terrace.
Panorama lakeside(vec3 to_sun);

} // namespace lamina::demos
