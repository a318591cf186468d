#pragma once

#include <lamina/base/math.hpp>
#include <lamina/gl/sampler.hpp>

#include <array>
#include <optional>

namespace lamina {

enum class Shading { pbr, phong, unlit };
enum class AlphaMode { opaque, mask, blend };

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

    TextureMap base_color_map;
    TextureMap normal_map;             // tangent space, green up
    TextureMap metallic_roughness_map; // roughness in green, metallic in blue
    TextureMap specular_map;           // its green scales ks
    TextureMap occlusion_map;          // red
    TextureMap emission_map;

    static constexpr std::array maps{&Material::base_color_map,         &Material::normal_map,
                                     &Material::metallic_roughness_map, &Material::specular_map,
                                     &Material::occlusion_map,          &Material::emission_map};
};

} // namespace lamina
