#pragma once

#include <lamina/base/math.hpp>
#include <lamina/gl/sampler.hpp>

#include <array>
#include <optional>

namespace lamina {

enum class Shading { pbr, phong, unlit };
enum class AlphaMode { opaque, mask, blend };

// What a height map does to a surface.
enum class Relief {
    bump,         // tilts its normals
    parallax,     // also shifts its maps as if the low parts were sunk into it
    displacement, // moves tessellated vertices out along their normals
};

struct TextureMap {
    std::optional<size_t> image; // in Scene::images
    gl::Sampling sampling{.mips = gl::MipFilter::linear, .wrap_u = gl::Wrap::repeat, .wrap_v = gl::Wrap::repeat};
};

// Colours are linear. Each map multiplies its factor, and the colour maps are sRGB.
struct Material {
    Shading shading = Shading::pbr;
    vec4 base_color{0.8f, 0.8f, 0.8f, 1}; // Phong's kd
    float metallic = 0;                   // pbr only
    float roughness = 0.5f;               // pbr only
    vec3 specular{0};                     // Phong's ks
    float shininess = 32;                 // Phong's exponent, from 1 to 2048
    vec3 emission{0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    float transmission = 0; // pbr only: the share of the base colour through which the environment is seen, refracted
    float ior = 1.5f;       // for that refraction
    Relief relief = Relief::bump;
    float height_scale = 0.05f; // world units from the height map's black to its white

    std::optional<size_t> shaders; // in Scene::shader_sets

    TextureMap base_color_map;
    TextureMap normal_map;             // tangent space, green up
    TextureMap metallic_roughness_map; // roughness in green, metallic in blue
    TextureMap specular_map;           // its green scales ks
    TextureMap occlusion_map;          // red
    TextureMap emission_map;
    TextureMap height_map; // 16 bits: red is the high byte and green the low one, so a grey image works as it is

    static constexpr std::array maps{
        &Material::base_color_map, &Material::normal_map,    &Material::metallic_roughness_map,
        &Material::specular_map,   &Material::occlusion_map, &Material::emission_map,
        &Material::height_map};

    bool is_displaced() const { return height_map.image && relief == Relief::displacement; }
    float reach() const { return is_displaced() ? std::abs(height_scale) : 0; } // how far it moves vertices
};

} // namespace lamina
