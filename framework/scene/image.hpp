#pragma once

#include <lamina/base/math.hpp>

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

inline float luminance(vec3 linear) {
    return dot(linear, vec3(0.2126f, 0.7152f, 0.0722f));
}

} // namespace lamina
