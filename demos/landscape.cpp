#include "landscape.hpp"

#include <lamina/scene/staging.hpp>

namespace lamina::demos {
namespace {

using glm::smoothstep;

// Value noise from 0 to 1, and its gradient in y and z.
vec3 sloped_noise(vec2 place) {
    const ivec2 cell(floor(place));
    const vec2 within = fract(place);
    const vec2 blend = smoothstep(0.f, 1.f, within);
    const float corner = hash(cell);
    const vec2 rise = vec2(hash(cell + ivec2(1, 0)), hash(cell + ivec2(0, 1))) - corner;
    const float twist = hash(cell + 1) - corner - rise.x - rise.y;
    return {corner + dot(rise, blend) + twist * blend.x * blend.y,
            6.f * within * (1.f - within) * (rise + twist * vec2(blend.y, blend.x))};
}

// Ridges whose finer octaves fade where the coarser ones are low or steep, which looks like erosion.
float mountains(vec2 place) {
    float sum = 0;
    float weight = 0.5f;
    vec2 slope(0);
    for (int octave = 0; octave < 7; ++octave) {
        const vec3 value = sloped_noise(place);
        const float ridge = 1 - std::abs(2 * value.x - 1);
        slope += vec2(value.y, value.z);
        sum += weight * (octave == 0 ? value.x : ridge / (1 + 0.35f * dot(slope, slope)));
        weight *= 0.47f;
        place = vec2(1.6f * place.x - 1.2f * place.y, 1.2f * place.x + 1.6f * place.y) + 3.7f;
    }
    return sum;
}

// Below 0 under the sea, and about 1 at the summit.
float island_height(vec2 uv) {
    const float inland = smoothstep(0.52f, 0.04f, length(uv - 0.5f));
    return inland == 0 ? -0.1f
                       : inland * (0.08f + 1.5f * std::pow(mountains(uv * 5.5f + vec2(11.3f, 4.6f)), 1.6f)) - 0.1f;
}

Texel island_texel(vec2 uv, float height, float slope) {
    if (height <= 0) {
        const vec3 water =
            mix(vec3(0.004f, 0.05f, 0.11f), vec3(0.04f, 0.42f, 0.42f), square(smoothstep(-0.09f, 0.f, height)));
        return {mix(water, vec3(0.8f), smoothstep(-0.004f, 0.f, height)), 0, 0.12f};
    }
    const float patch = noise(uv, 40, 4);
    const vec3 green =
        mix(vec3(0.2f, 0.27f, 0.04f), vec3(0.03f, 0.1f, 0.025f), smoothstep(0.4f, 0.6f, patch + 0.5f * height - 0.06f));
    const vec3 rock = mix(vec3(0.17f, 0.14f, 0.13f), vec3(0.42f, 0.32f, 0.24f), patch);
    vec3 color = mix(vec3(0.72f, 0.6f, 0.38f), green, smoothstep(0.008f, 0.022f, height));
    color = mix(color, rock, smoothstep(1.f, 1.35f, 0.75f * slope + 1.5f * height + 0.3f * patch));
    color = mix(color, vec3(0.88f), smoothstep(0.46f, 0.5f, height - 0.13f * slope + 0.16f * patch));
    return {color, 0.2f * height, 0.9f};
}

vec3 sky_at(const FloatImage& sky, vec2 uv) {
    const vec2 place = clamp(uv * vec2(sky.size) - 0.5f, vec2(0), vec2(sky.size) - 1.001f);
    const ivec2 corner(place);
    const auto row = [&](int y) { return mix(sky.at(corner.x, y), sky.at(corner.x + 1, y), glm::fract(place.x)); };
    return mix(row(corner.y), row(corner.y + 1), glm::fract(place.y));
}

// The sky behind three ranges, each nearer, lower and darker than the last.
vec3 skyline(const FloatImage& sky, float u, float elevation) {
    vec3 color = sky_at(sky, {u, 0.5f - elevation / pi});
    if (elevation > 0.24f) return color;
    const vec3 haze = sky_at(sky, {u, 0.495f});
    for (int range = 0; range < 3; ++range) {
        const auto nearness = static_cast<float>(range);
        const float crest =
            (0.26f - 0.075f * nearness) * square(noise({u, 0.31f * nearness}, 14 + 5 * range, 6) + 0.1f);
        const float mist = (0.5f - 0.2f * nearness) * (1 - 0.45f * std::min(elevation / crest, 1.f));
        color = mix(color, mix(vec3(0.015f, 0.035f, 0.06f), haze * vec3(0.75f, 0.8f, 1.1f), mist),
                    smoothstep(0.002f, -0.002f, elevation - crest));
    }
    return color;
}

} // namespace

Material island(Scene& scene) {
    constexpr int size = 1024;
    BasicImage<float> heights{ivec2(size), std::vector<float>(area(ivec2(size)))};
    for_each_texel(size, [&](int x, int y) { heights.at(x, y) = island_height((vec2(x, y) + 0.5f) / float{size}); });
    return painted(scene, size, [&](vec2 uv) {
        const ivec2 texel = min(ivec2(uv * float{size}), size - 2);
        const float height = heights.at(texel.x, texel.y);
        const vec2 rise = vec2(heights.at(texel.x + 1, texel.y), heights.at(texel.x, texel.y + 1)) - height;
        return island_texel(uv, height, 0.2f * size * length(rise));
    });
}

Texel meadow(vec2 uv) {
    const vec3 grass = mix(vec3(0.07f, 0.16f, 0.025f), vec3(0.3f, 0.33f, 0.06f), noise(uv, 12));
    return {grass * (0.75f + 0.5f * noise(uv, 128, 2)), 0.1f * noise(uv, 4, 2), 1};
}

Panorama lakeside(vec3 to_sun) {
    const std::shared_ptr<const Panorama> sky = daylight_sky(to_sun);
    return {2048, [&](vec3 direction) {
                const float u = 0.5f + std::atan2(direction.z, direction.x) / (2 * pi);
                const float elevation = std::asin(glm::clamp(direction.y, -1.f, 1.f));
                if (elevation >= 0) return skyline(sky->image, u, elevation);
                const vec2 ground = vec2(direction.x, direction.z) / -direction.y;
                if (length(ground) < 2.6f) {
                    const float chequer = std::sin(3 * (ground.x + ground.y)) * std::sin(3 * (ground.x - ground.y));
                    return mix(vec3(0.03f, 0.035f, 0.045f), vec3(0.42f, 0.36f, 0.31f),
                               smoothstep(-0.03f, 0.03f, chequer));
                }
                const float ripple = (noise(ground * 0.02f, 64, 2) - 0.5f) * 0.3f * elevation;
                const float fresnel = 0.25f + 0.65f * std::pow(1 + direction.y, 5.f);
                return mix(vec3(0.01f, 0.05f, 0.08f), skyline(sky->image, u, ripple - elevation), fresnel);
            }};
}

} // namespace lamina::demos
