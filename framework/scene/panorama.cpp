#include <lamina/base/error.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/scene/panorama.hpp>

#include <atomic>

namespace lamina {
namespace {

constexpr float brightest = 1e30f;

FloatImage paint(ivec2 size, const std::function<vec3(vec3)>& radiance) {
    FloatImage image{size, std::vector<vec4>(area(size))};
    parallel_for(static_cast<size_t>(size.y), [&](size_t row) {
        for (int x = 0; x < size.x; ++x)
            image.at(x, static_cast<int>(row)) = {radiance(panorama_direction((vec2(x, row) + 0.5f) / vec2(size))), 1};
    });
    return image;
}

vec3 bilinear(const FloatImage& image, vec2 uv) {
    const vec2 place = clamp(uv * vec2(image.size) - 0.5f, vec2(0), vec2(image.size - 1));
    const ivec2 low(place);
    const ivec2 high = min(low + 1, image.size - 1);
    const vec2 share = place - vec2(low);
    return mix(mix(image.at(low.x, low.y), image.at(high.x, low.y), share.x),
               mix(image.at(low.x, high.y), image.at(high.x, high.y), share.x), share.y);
}

} // namespace

vec3 panorama_direction(vec2 uv) {
    const float around = (uv.x - 0.5f) * 2 * pi;
    const float down = uv.y * pi;
    return {std::cos(around) * std::sin(down), std::cos(down), std::sin(around) * std::sin(down)};
}

Panorama::Panorama(FloatImage radiance) : image(std::move(radiance)) {
    static std::atomic<int> made = 0;
    serial = ++made;
    if (image.pixels.empty() || image.pixels.size() != area(image.size))
        throw Error("a panorama's pixels don't fill its size");
    dvec4 sum(0);
    for (int y = 0; y < image.size.y; ++y) {
        const double weight = std::sin(std::numbers::pi * (y + 0.5) / image.size.y);
        for (int x = 0; x < image.size.x; ++x) {
            vec4& pixel = image.at(x, y);
            pixel = {mix(vec3(0), min(vec3(pixel), brightest), greaterThan(vec3(pixel), vec3(0))), 1};
            sum += dvec4(pixel) * weight;
            peak = std::max(peak, largest(vec3(pixel)));
        }
    }
    mean = sum / sum.w;
}

Panorama::Panorama(int width, const std::function<vec3(vec3)>& radiance)
    : Panorama(paint({width, width / 2}, radiance)) {}

// The faces' axes are those of table 8.19 in the OpenGL 4.5 specification.
Panorama panorama_of_faces(const std::array<FloatImage, 6>& faces) {
    constexpr int widest = 8192;
    return {std::min(4 * faces[0].size.x, widest), [&](vec3 d) {
                const vec3 size = abs(d);
                const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
                const float side = d[axis] < 0 ? -1 : 1;
                const vec2 across = axis == 0   ? vec2(-side * d.z, -d.y)
                                    : axis == 1 ? vec2(d.x, side * d.z)
                                                : vec2(side * d.x, -d.y);
                return bilinear(faces[2 * size_t(axis) + (side < 0 ? 1 : 0)], across / size[axis] * 0.5f + 0.5f);
            }};
}

} // namespace lamina
