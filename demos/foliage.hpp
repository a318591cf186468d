#pragma once

#include "textures.hpp"

// Pictures with alpha, for billboards. The plants stand on the bottom edge.
namespace lamina::demos {

// Half as wide as it is high.
Texel fir(vec2 uv);

// A birch whose leaves are pale, so that a billboard's colour can give them their season.
Texel birch(vec2 uv);

// A tuft of grass with a few flowers.
Texel tuft(vec2 uv);

// A soft white cloud.
Texel puff(vec2 uv);

} // namespace lamina::demos
