#pragma once

#include <lamina/base/math.hpp>

#include <algorithm>
#include <vector>

namespace lamina {

// RGBA pixels, row by row from the top. As a texture, the top row is at v = 0, as in glTF.
template <class Pixel>
struct BasicImage {
    ivec2 size{0};
    std::vector<Pixel> pixels;

    Pixel& at(int x, int y) { return pixels[area({size.x, y}) + static_cast<size_t>(x)]; }
    const Pixel& at(int x, int y) const { return pixels[area({size.x, y}) + static_cast<size_t>(x)]; }
};

using Image = BasicImage<glm::u8vec4>;
using FloatImage = BasicImage<vec4>;

// Upside down.
template <class Pixel>
BasicImage<Pixel> flipped(BasicImage<Pixel> image) {
    for (int y = 0; y < image.size.y / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.size.x, &image.at(0, image.size.y - 1 - y));
    return image;
}

// From 0 to 1, as stored, estimated from a few thousand pixels.
inline vec4 mean_of(const Image& image) {
    const size_t stride = image.pixels.size() / 4099 + 1;
    dvec4 sum(0);
    double count = 0;
    for (size_t i = 0; i < image.pixels.size(); i += stride | 1, ++count)
        sum += dvec4(image.pixels[i]);
    return sum / (255 * count);
}

} // namespace lamina
