#pragma once

#include <lamina/scene/scene.hpp>

#include <functional>

// Materials painted by formulas.
namespace lamina::demos {

// Smooth noise from 0 to 1 with `cells` features across, and finer octaves. It repeats every 1 in u and v.
float noise(vec2 uv, int cells, int octaves = 4);

// The same random number from 0 to 1 for the same cell.
float hash(ivec2 cell);

struct Texel {
    vec3 color;       // linear
    float height = 0; // in units of the texture's width
    float roughness = 1;
};

// `material` with colour, normal and roughness maps from `paint`, which must repeat every 1 in u and v.
size_t add_painted(Scene& scene, Material material, int size, const std::function<Texel(vec2 uv)>& paint);

// Two by two slabs of veined marble, in two colours.
Texel marble_tiles(vec2 uv, vec3 first, vec3 second);

// Courses of dressed stone.
Texel ashlar(vec2 uv, vec3 color);

} // namespace lamina::demos
