#pragma once

#include <lamina/scene/image.hpp>

#include <array>
#include <functional>

namespace lamina {

// Radiance from every direction, as an equirectangular image: +X at its centre, +Z at three quarters of its width,
// and +Y on top.
struct Panorama {
    // Negative and NaN pixels become 0.
    explicit Panorama(FloatImage radiance);

    // `radiance` at the centre of each pixel, on all cores. The height is half the width.
    Panorama(int width, const std::function<vec3(vec3 direction)>& radiance);

    FloatImage image;
    vec3 mean{0}; // over the sphere
    float peak = 0;
    int serial = 0; // no two that were made have the same

    // Stored in this unit, the brightest sun fits a 16-bit float, and the sky around it keeps its precision.
    float unit() const { return std::max(std::max(largest(mean), peak / 30'000), 1e-30f); }
};

// Of a point of the image, with (0, 0) at the top left.
vec3 panorama_direction(vec2 uv);

// From six square pictures taken from inside a cube, in the order +X, -X, +Y, -Y, +Z, -Z, laid out as OpenGL's.
Panorama panorama_of_faces(const std::array<FloatImage, 6>& faces);

} // namespace lamina
