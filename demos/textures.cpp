#include "textures.hpp"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>

namespace lamina::demos {
namespace {

glm::u8vec4 bytes_of(vec3 value, float alpha = 1) {
    return clamp(vec4(value, alpha), 0.f, 1.f) * 255.f + 0.5f;
}

vec3 normal_at(const BasicImage<Texel>& texels, int x, int y) {
    const int size = texels.size.x;
    const auto height = [&](int dx, int dy) {
        return texels.at((x + dx + size) % size, (y + dy + size) % size).height;
    };
    return normalize(vec3(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1), 2 / static_cast<float>(size)));
}

// How far a point of a unit cell of that aspect is from the cell's edge.
float edge_distance(vec2 within, vec2 cell_size) {
    const vec2 inside = min(within, 1.f - within) * cell_size;
    return std::min(inside.x, inside.y);
}

// The nearest of some points scattered over a grid that repeats.
struct Cell {
    float id;       // random, from 0 to 1
    float distance; // to its point, in cells
    float border;   // about how far the next cell is, with rounded corners
};

Cell cell_at(vec2 uv, int cells, float jitter) {
    const vec2 place = uv * static_cast<float>(cells);
    Cell nearest{0, 9, 0};
    std::array<vec2, 9> offsets{};
    vec2 own{0};
    for (int i = 0; i < 9; ++i) {
        const ivec2 cell = ivec2(place) + ivec2(i % 3, i / 3) - 1;
        const ivec2 key = (cell + cells) % cells;
        const vec2 offset = vec2(cell) + 0.5f + jitter * (vec2(hash(key), hash(key + 101)) - 0.5f) - place;
        offsets[static_cast<size_t>(i)] = offset;
        if (length(offset) >= nearest.distance) continue;
        nearest = {hash(key + 211), length(offset), 0};
        own = offset;
    }
    constexpr float sharpness = 14;
    float sum = 0;
    for (const vec2 other : offsets)
        if (other != own) sum += std::exp(-sharpness * dot((own + other) / 2.f, normalize(other - own)));
    nearest.border = -std::log(sum) / sharpness;
    return nearest;
}

// A quarter circle from 0 up to 1, which it keeps.
float dome(float x) {
    return std::sqrt(1 - square(1 - glm::clamp(x, 0.f, 1.f)));
}

} // namespace

Material painted(Scene& scene, int size, const Paint& paint) {
    BasicImage<Texel> texels{ivec2(size), std::vector<Texel>(area(ivec2(size)))};
    for_each_texel(size,
                   [&](int x, int y) { texels.at(x, y) = paint((vec2(x, y) + 0.5f) / static_cast<float>(size)); });
    const auto add_map = [&](const auto& pixel_at) {
        Image image{texels.size, std::vector<glm::u8vec4>(texels.pixels.size())};
        for_each_texel(size, [&](int x, int y) { image.at(x, y) = pixel_at(x, y); });
        return TextureMap{scene.add(std::move(image))};
    };
    const auto extremes = std::ranges::minmax(texels.pixels, {}, &Texel::height);
    const float depth = std::max(extremes.max.height - extremes.min.height, 1e-9f);

    Material material{.base_color = vec4(1), .roughness = 1};
    material.base_color_map = add_map(
        [&](int x, int y) { return bytes_of(convertLinearToSRGB(texels.at(x, y).color), texels.at(x, y).alpha); });
    material.normal_map = add_map([&](int x, int y) { return bytes_of(normal_at(texels, x, y) * 0.5f + 0.5f); });
    material.metallic_roughness_map = add_map([&](int x, int y) {
        return bytes_of({1, texels.at(x, y).roughness, 1});
    });
    material.height_map = add_map([&](int x, int y) {
        const auto bits = static_cast<int>((texels.at(x, y).height - extremes.min.height) / depth * 65535);
        return glm::u8vec4(bits >> 8, bits & 255, 0, 255);
    });
    return material;
}

size_t add_painted(Scene& scene, Material material, int size, const Paint& paint) {
    const Material maps = painted(scene, size, paint);
    for (const auto map : {&Material::base_color_map, &Material::normal_map, &Material::metallic_roughness_map})
        material.*map = maps.*map;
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

Texel bricks(vec2 uv) {
    const vec2 counts(4, 12);
    const vec2 place = vec2(glm::fract(uv.x + std::floor(uv.y * counts.y) * 0.125f), uv.y) * counts;
    const float firing = hash(ivec2(place));
    const float grain = noise(uv, 48, 3);
    const float wear = noise(uv + firing, 12, 3);
    const float face = glm::smoothstep(0.f, 0.009f, edge_distance(fract(place), 1.f / counts) - 0.009f * wear);
    const vec3 clay = mix(vec3(0.3f, 0.075f, 0.045f), vec3(0.52f, 0.2f, 0.1f), 0.65f * firing + 0.35f * wear);
    return {mix(vec3(0.36f, 0.3f, 0.25f), clay, glm::smoothstep(0.f, 0.3f, face)) * (0.85f + 0.3f * grain),
            face * (0.005f + 0.002f * firing + 0.006f * wear) + 0.002f * grain, 0.9f - 0.35f * face * wear};
}

Texel stones(vec2 uv) {
    const float lumps = noise(uv, 12, 3);
    const float grain = noise(uv, 64, 2);
    const Cell cell = cell_at(uv, 6, 0.8f);
    const float rise = glm::smoothstep(0.f, 1.f, dome((cell.border - 0.012f) * 2.6f));
    const vec3 stone = mix(mix(vec3(0.27f, 0.3f, 0.34f), vec3(0.6f, 0.5f, 0.36f), std::min(2 * cell.id, 1.f)),
                           vec3(0.48f, 0.25f, 0.15f), std::max(2 * cell.id - 1, 0.f));
    return {mix(vec3(0.17f, 0.15f, 0.11f), stone, glm::smoothstep(0.f, 0.35f, rise)) * (0.7f + 0.3f * (lumps + grain)),
            rise * (0.026f + 0.008f * glm::fract(7 * cell.id) + 0.012f * lumps) + 0.001f * grain,
            0.9f - rise * (0.25f + 0.3f * lumps)};
}

Texel planks(vec2 uv) {
    constexpr float boards = 8;
    const float board = std::floor(uv.y * boards);
    const vec2 place(glm::fract(uv.x + hash(ivec2(board, 3))), uv.y * boards);
    const float tone = hash(ivec2(board, 7));
    const float rings = noise({uv.x + tone, uv.y * 14}, 4, 4);
    const float face = glm::smoothstep(0.f, 0.004f, edge_distance(fract(place), {1, 1 / boards}));
    return {mix(vec3(0.3f, 0.14f, 0.055f), vec3(0.62f, 0.38f, 0.18f), 0.45f * tone + 0.55f * rings) *
                (0.4f + 0.6f * face),
            0.002f * face + 0.0006f * rings, 0.4f + 0.25f * rings};
}

Texel hammered(vec2 uv) {
    return {vec3(1), 0.009f * square(cell_at(uv, 12, 0.9f).distance), 1};
}

Texel quilted(vec2 uv) {
    const vec2 diamond = fract(vec2(uv.x + uv.y, uv.x - uv.y) * 2.f);
    const vec2 swell = sin(diamond * pi);
    const float to_button = length(min(diamond, 1.f - diamond));
    const float cushion = std::sqrt(std::max(swell.x * swell.y, 0.f) + 0.02f) + std::min(to_button, 0.5f);
    return {vec3(1), 0.045f * std::max(cushion, 0.45f * dome(1 - to_button / 0.12f)) + 0.0006f * noise(uv, 64, 2), 1};
}

Texel ammonite(vec2 uv) {
    const vec2 from_center = uv - vec2(0.465f, 0.53f);
    const float radius = std::max(length(from_center), 1e-4f);
    const float angle = std::atan2(from_center.y, from_center.x) / (2 * pi);
    // A logarithmic spiral that doubles with each turn: `turns` is whole where two whorls meet.
    const float turns = std::log2(radius / 0.47f) - angle;
    const float whorl = std::floor(turns);
    const float across = turns - whorl;
    const float along = whorl + angle; // ends at the shell's mouth
    const float ribs = 0.9f + 0.1f * std::cos(2 * pi * (30 * along + 0.9f * square(across)));
    const float shell = dome(1 - std::abs(2 * across - 1)) * ribs * glm::smoothstep(-1.09f, -1.1f, along);
    const float frame = 1 - glm::smoothstep(0.025f, 0.045f, edge_distance(uv, vec2(1)));
    return {vec3(0.92f + 0.08f * noise(uv, 8)), 0.2f * radius * shell + 0.015f * frame + 0.002f * noise(uv, 32, 3), 1};
}

} // namespace lamina::demos
