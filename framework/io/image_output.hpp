#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/image.hpp>

#include <optional>

// Writing pictures. Alpha is left out unless it is asked for, and a JPEG has none.
namespace lamina {

std::string encode_jpeg(const Image& image, int quality = 95);

// PNG or JPEG, by the extension. A PNG carries `settings`, if there are any.
void save_image(const Path& path, const Image& image, bool alpha = false, std::string_view settings = {});

// What save_image put into a PNG file.
std::optional<std::string> settings_in_png(std::string_view bytes);

// As 32-bit floats.
void save_exr(const Path& path, const FloatImage& image, bool alpha = false);

} // namespace lamina
