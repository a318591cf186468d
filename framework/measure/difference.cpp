#include <lamina/base/error.hpp>
#include <lamina/measure/difference.hpp>

#include <array>

namespace lamina {
namespace {

constexpr double white = 255;

glm::u8vec4 heat_of(double levels) {
    constexpr std::array<vec3, 5> ramp{{{30, 50, 170}, {150, 40, 170}, {235, 50, 50}, {255, 200, 40}, {255, 255, 255}}};
    if (levels == 0) return {0, 0, 0, 255};
    if (levels < 1) return {ramp[0] * static_cast<float>(levels), 255};
    const double stops = std::log2(levels);
    const double place = std::min(stops < 4 ? stops / 2 : 2 + (stops - 4) / 1.5, 3.999);
    return {mix(ramp[static_cast<size_t>(place)], ramp[static_cast<size_t>(place) + 1],
                static_cast<float>(glm::fract(place))) +
                0.5f,
            255};
}

void require_same_size(ivec2 a, ivec2 b) {
    if (a != b) throw Error("pictures of {}x{} and {}x{} cannot be compared", a.x, a.y, b.x, b.y);
}

double decibels(double sum_of_squares, ivec2 size) {
    const double ratio = 3 * static_cast<double>(area(size)) * square(white) / sum_of_squares;
    return sum_of_squares == 0 ? identical_db : std::min(10 * std::log10(ratio), identical_db);
}

template <class Pixel>
Difference measure(const BasicImage<Pixel>& a, const BasicImage<Pixel>& b, dvec4 levels_per_unit) {
    require_same_size(a.size, b.size);
    Difference difference{.heat_map = {a.size, std::vector(a.pixels.size(), heat_of(0))}};
    double sum = 0;
    size_t differing = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        if (a.pixels[i] == b.pixels[i]) continue;
        const dvec4 apart = abs(dvec4(a.pixels[i]) - dvec4(b.pixels[i])) * levels_per_unit;
        const dvec3 levels = is_finite(apart) ? max(dvec3(apart), apart.a) : dvec3(white);
        sum += dot(levels, levels);
        ++differing;
        difference.largest = std::max(difference.largest, largest(levels));
        difference.heat_map.pixels[i] = heat_of(largest(levels));
    }
    difference.psnr_db = decibels(sum, a.size);
    difference.share = static_cast<double>(differing) / static_cast<double>(a.pixels.size());
    return difference;
}

} // namespace

std::string Difference::summary() const {
    return share == 0 ? "no pixel differs"
                      : fmt::format("{:.3g}% of the pixels differ, by up to {:.3g} of 255", 100 * share, largest);
}

Difference difference_of(const Image& a, const Image& b) {
    return measure(a, b, dvec4(1));
}

Difference difference_of(const FloatImage& a, const FloatImage& b) {
    float peak = 0;
    for (const vec4 pixel : a.pixels)
        peak = is_finite(pixel) ? std::max(peak, largest(abs(vec3(pixel)))) : peak;
    return measure(a, b, dvec4(dvec3(white / (peak > 0 ? peak : 1)), white));
}

double psnr(const Image& a, const Image& b) {
    require_same_size(a.size, b.size);
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        const dvec3 apart = dvec3(a.pixels[i]) - dvec3(b.pixels[i]);
        sum += dot(apart, apart);
    }
    return decibels(sum, a.size);
}

} // namespace lamina
