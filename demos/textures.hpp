#pragma once

#include <lamina/base/parallel.hpp>
#include <lamina/scene/noise.hpp>
#include <lamina/scene/scene.hpp>

#include <functional>

// Materials painted by formulas.
namespace lamina::demos {

struct Texel {
    vec3 color;       // linear
    float height = 0; // in units of the texture's width
    float roughness = 1;
    float alpha = 1;
};

using Paint = std::function<Texel(vec2 uv)>;

// Calls `work(x, y)` for a square of texels, on all cores.
template <class Work>
void for_each_texel(int size, const Work& work) {
    parallel_for(static_cast<size_t>(size), [&](size_t row) {
        for (int x = 0; x < size; ++x)
            work(x, static_cast<int>(row));
    });
}

// A white material with colour, normal, roughness and height maps from `paint`, which repeats every 1 in u and v.
// The height map goes from the lowest texel to the highest.
Material painted(Scene& scene, int size, const Paint& paint);

// Adds `material` with the first three of those maps.
size_t add_painted(Scene& scene, Material material, int size, const Paint& paint);

// Two by two slabs of veined marble, in two colours.
Texel marble_tiles(vec2 uv, vec3 first, vec3 second);

// Courses of dressed stone.
Texel ashlar(vec2 uv, vec3 color);

// Four bricks across and twelve courses down.
Texel bricks(vec2 uv);

// Six by six rounded field stones.
Texel stones(vec2 uv);

// Eight oak boards that run along u.
Texel planks(vec2 uv);

// These three are white, for a material to give them their colour and gloss.
Texel hammered(vec2 uv);
Texel quilted(vec2 uv);
Texel ammonite(vec2 uv); // a framed plaque, which differs from its mirror image

} // namespace lamina::demos
