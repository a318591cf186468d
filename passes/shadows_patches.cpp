// The panorama's texels are strung along a Hilbert curve, which is cut into runs of equal importance.
#include "shadows_patches.hpp"

#include <lamina/base/parallel.hpp>

namespace lamina {
namespace {

constexpr int side = 128; // of each of the two squares that make up a panorama

ivec2 on_hilbert_curve(int place) {
    ivec2 point(0);
    for (int size = 1; size < side; size *= 2, place /= 4) {
        const int right = place / 2 % 2;
        const int down = (place ^ right) % 2;
        if (down == 0) point = right == 1 ? size - 1 - ivec2(point.y, point.x) : ivec2(point.y, point.x);
        point += size * ivec2(right, down);
    }
    return point + ivec2(place * side, 0);
}

// A patch that is being summed. Its direction is as long as it is important.
struct Sum {
    dvec3 direction{0};
    dvec4 light{0}; // illuminance and solid angle
    double importance = 0;

    void add(const Sum& other, double share) {
        direction += other.direction * share;
        light += other.light * share;
        importance += other.importance * share;
    }
};

// Dark directions count too, since they tell how much of the scene a point has around it.
Sum sum_of_texel(const Panorama* panorama, ivec2 texel) {
    const ivec2 coarse_size(2 * side, side);
    const ivec2 size = panorama != nullptr ? max(panorama->image.size, coarse_size) : coarse_size;
    const double mean = panorama != nullptr ? std::max(largest(panorama->mean), 1e-30f) : 1;
    const ivec2 low = texel * size / coarse_size;
    const ivec2 high = (texel + 1) * size / coarse_size;
    Sum sum;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const vec2 uv = (vec2(x, y) + 0.5f) / vec2(size);
            const ivec2 pixel = panorama != nullptr ? ivec2(uv * vec2(panorama->image.size)) : ivec2(0);
            const dvec3 radiance = panorama != nullptr ? dvec3(panorama->image.at(pixel.x, pixel.y)) : dvec3(1);
            const double importance = largest(radiance) / mean + 0.5;
            sum.add({dvec3(panorama_direction(uv)) * importance, {radiance, 1}, importance},
                    2 * square(pi) * std::sin(uv.y * pi) / static_cast<double>(area(size)));
        }
    }
    return sum;
}

} // namespace

std::vector<Patch> patches_of(const Panorama* panorama, size_t count) {
    std::vector<Sum> texels(area({2 * side, side}));
    parallel_for(texels.size(), [&](size_t i) { texels[i] = sum_of_texel(panorama, on_hilbert_curve(int(i))); });
    Sum whole;
    for (const Sum& texel : texels)
        whole.add(texel, 1);

    std::vector<Sum> runs(count);
    double start = 0; // in runs
    for (const Sum& texel : texels) {
        const double length = texel.importance / whole.importance * static_cast<double>(count);
        for (auto run = static_cast<size_t>(start); run < count && double(run) < start + length; ++run)
            runs[run].add(texel, (std::min(start + length, double(run + 1)) - std::max(start, double(run))) / length);
        start += length;
    }
    std::vector<Patch> patches;
    patches.reserve(count);
    for (const Sum& run : runs)
        patches.push_back({normalize(run.direction), dvec3(run.light), static_cast<float>(run.light.w)});
    return patches;
}

// The cones are the powers 48 and 6 of the cosine, as in shadows_environment.glsl.
FloatImage sums_in_cones(const std::vector<Patch>& patches, float unit) {
    const auto sums = [&](vec3 axis) {
        vec3 sum(0);
        for (const Patch& patch : patches) {
            const float cosine = std::max(dot(axis, patch.direction), 0.f);
            const float wide = square(cosine * cosine * cosine);
            sum += vec3(square(square(square(wide))), wide, 0) * (largest(patch.illuminance) / unit);
        }
        return sum;
    };
    return Panorama(cone_map_width, sums).image;
}

} // namespace lamina
