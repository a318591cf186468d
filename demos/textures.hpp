#pragma once

#include <lamina/scene/noise.hpp>
#include <lamina/scene/scene.hpp>

#include <functional>

// Materials painted by formulas.
namespace lamina::demos {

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
