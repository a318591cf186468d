#pragma once

#include <lamina/scene/image.hpp>

#include <string_view>

// Decoders that know a format by its first bytes. Each refuses a file that is cut short, and one whose size is past
// the limit or more than its bytes can hold, before it allocates the pixels.
namespace lamina {

inline constexpr int max_image_side = 65536;
inline constexpr size_t max_image_pixels = size_t{16384} * 16384;

using WideImage = BasicImage<glm::u16vec4>;

// HDR and EXR.
bool holds_floats(std::string_view bytes);
FloatImage decode_floats(std::string_view bytes);

// All other formats, at 8 or 16 bits.
Image decode_bytes(std::string_view bytes);
WideImage decode_wide(std::string_view bytes);

template <class To, class From, class Convert>
BasicImage<To> converted(const BasicImage<From>& image, Convert convert) {
    BasicImage<To> result{image.size, std::vector<To>(image.pixels.size())};
    std::ranges::transform(image.pixels, result.pixels.begin(), convert);
    return result;
}

} // namespace lamina
