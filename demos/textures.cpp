#include "textures.hpp"

#include <lamina/base/parallel.hpp>

#include <glm/gtc/color_space.hpp>

namespace lamina::demos {
namespace {

glm::u8vec4 bytes_of(vec3 value) {
    return vec4(clamp(value, 0.f, 1.f), 1) * 255.f + 0.5f;
}

// How far a point of a unit cell of that aspect is from the cell's edge.
float edge_distance(vec2 within, vec2 cell_size) {
    const vec2 inside = min(within, 1.f - within) * cell_size;
    return std::min(inside.x, inside.y);
}

} // namespace

size_t add_painted(Scene& scene, Material material, int size, const std::function<Texel(vec2)>& paint) {
    BasicImage<Texel> texels{ivec2(size), std::vector<Texel>(area(ivec2(size)))};
    parallel_for(static_cast<size_t>(size), [&](size_t row) {
        for (int x = 0; x < size; ++x)
            texels.at(x, static_cast<int>(row)) = paint((vec2(x, row) + 0.5f) / static_cast<float>(size));
    });
    Image color{texels.size, {}};
    Image normal = color;
    Image roughness = color;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const auto height = [&](int dx, int dy) {
                return texels.at((x + dx + size) % size, (y + dy + size) % size).height;
            };
            const vec3 tilt(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1), 2 / static_cast<float>(size));
            color.pixels.push_back(bytes_of(convertLinearToSRGB(texels.at(x, y).color)));
            normal.pixels.push_back(bytes_of(normalize(tilt) * 0.5f + 0.5f));
            roughness.pixels.push_back(bytes_of({1, texels.at(x, y).roughness, 1}));
        }
    }
    material.base_color_map.image = scene.add(std::move(color));
    material.normal_map.image = scene.add(std::move(normal));
    material.metallic_roughness_map.image = scene.add(std::move(roughness));
    return scene.add(material);
}

Texel marble_tiles(vec2 uv, vec3 first, vec3 second) {
    const ivec2 tile(uv * 2.f);
    const vec2 grain = uv + hash(tile);
    const float vein = std::pow(1 - std::abs(std::sin(2 * pi * (grain.x + grain.y + 1.6f * noise(grain, 4, 5)))), 6.f);
    const vec3 stone = ((tile.x + tile.y) % 2 == 0 ? first : second) * (0.85f + 0.3f * noise(grain, 6));
    const float face = glm::smoothstep(0.001f, 0.006f, edge_distance(fract(uv * 2.f), vec2(0.5f)));
    return {mix(mix(stone, (first + second) * 0.5f, 0.55f * vein), second * 0.4f, 1 - face), 0.0015f * face,
            glm::mix(0.9f, 0.26f + 0.14f * noise(grain, 8), face)};
}

Texel ashlar(vec2 uv, vec3 color) {
    const vec2 counts(2, 4);
    const float course = std::floor(uv.y * counts.y);
    const vec2 place = vec2(glm::fract(uv.x + course * 0.25f), uv.y) * counts;
    const float face = glm::smoothstep(0.002f, 0.012f, edge_distance(fract(place), 1.f / counts));
    const float grain = noise(uv, 16);
    return {color * (0.8f + 0.25f * hash(ivec2(place))) * (0.85f + 0.3f * grain) * glm::mix(0.55f, 1.f, face),
            0.005f * face + 0.004f * grain, 0.7f + 0.25f * grain};
}

} // namespace lamina::demos
