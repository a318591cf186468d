#pragma once

#include <lamina/scene/image.hpp>

namespace lamina {

// The levels below an image whose sides are powers of two, down to one pixel. sRGB is averaged in linear light.
std::vector<Image> mips_of(const Image& image, bool srgb);

} // namespace lamina
