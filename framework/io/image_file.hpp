#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/image.hpp>

namespace lamina {

inline constexpr int max_image_side = 16384;

// PNG, JPEG, TGA, BMP, GIF or PPM, of any channel count and bit depth.
Image decode_image(std::string_view bytes);
Image load_image(const Path& path);

// Linear values from an HDR or EXR file, or from any of the above, which are taken to be sRGB.
FloatImage load_float_image(const Path& path);

// With all 16 bits of a grey image that has them, as Material::height_map wants them.
Image load_height_image(const Path& path);

Image resized(const Image& image, ivec2 size, bool srgb);

FloatImage load_exr(const Path& path);

} // namespace lamina
