#pragma once

#include <lamina/base/files.hpp>
#include <lamina/io/image_formats.hpp>

namespace lamina {

// PNG, JPEG, WebP, TGA, BMP, GIF, PPM, HDR or EXR, of any channel count and bit depth. The last two are clamped to 1,
// and encoded as sRGB if the image is a colour.
Image decode_image(std::string_view bytes, bool is_color = true);
Image load_image(const Path& path);

// Linear values from an HDR or EXR file, or from any of the others, which are taken to be sRGB.
FloatImage load_float_image(const Path& path);

// With all 16 bits of a grey image that has them, as Material::height_map wants them.
Image load_height_image(const Path& path);

Image resized(const Image& image, ivec2 size, bool srgb);

// The same as load_float_image(), but for HDR and EXR files only.
FloatImage load_exr(const Path& path);

} // namespace lamina
