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

    // It is read at the mesh's UVs or its second ones, scaled, then turned, then moved, as in KHR_texture_transform.
    bool second_uvs = false;
    vec2 scale{1};
    float rotation = 0; // radians
    vec2 offset{0};

    bool operator==(const TextureMap&) const = default;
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

    // For pbr only, and as in glTF's KHR_materials_ extensions.
    float transmission = 0; // the share of the base colour through which what lies behind is seen
    float ior = 1.5f;       // 0 stands for infinity, which leaves the reflectance to `specular_color`
    float thickness = 0;    // of the body, in the mesh's units; 0 is a thin wall, which bends no light
    vec3 attenuation_color{1};
    float attenuation_distance = 0; // in the scene's units: after it, white light has that colour; 0 is never
    float specular_weight = 1;
    vec3 specular_color{1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    vec3 sheen_color{0};
    float sheen_roughness = 0;
    float anisotropy = 0;
    float anisotropy_rotation = 0; // radians from the tangent towards the bitangent
    float iridescence = 0;
    float iridescence_ior = 1.3f;
    vec2 iridescence_thickness{100, 400}; // nanometres, where its map is black and where it is white or absent

    float subsurface = 0; // above 0 it is skin, under which red light spreads about so far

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

    TextureMap transmission_map;    // red
    TextureMap thickness_map;       // green
    TextureMap specular_weight_map; // alpha
    TextureMap specular_color_map;
    TextureMap glossiness_map;          // its alpha scales 1 - roughness
    TextureMap clearcoat_map;           // red
    TextureMap clearcoat_roughness_map; // green
    TextureMap clearcoat_normal_map;
    TextureMap sheen_color_map;
    TextureMap sheen_roughness_map;       // alpha
    TextureMap anisotropy_map;            // the direction in red and green, the strength in blue
    TextureMap iridescence_map;           // red
    TextureMap iridescence_thickness_map; // green

    static constexpr std::array maps{&Material::base_color_map,
                                     &Material::normal_map,
                                     &Material::metallic_roughness_map,
                                     &Material::specular_map,
                                     &Material::occlusion_map,
                                     &Material::emission_map,
                                     &Material::height_map,
                                     &Material::transmission_map,
                                     &Material::thickness_map,
                                     &Material::specular_weight_map,
                                     &Material::specular_color_map,
                                     &Material::glossiness_map,
                                     &Material::clearcoat_map,
                                     &Material::clearcoat_roughness_map,
                                     &Material::clearcoat_normal_map,
                                     &Material::sheen_color_map,
                                     &Material::sheen_roughness_map,
                                     &Material::anisotropy_map,
                                     &Material::iridescence_map,
                                     &Material::iridescence_thickness_map};

    bool is_pbr() const { return shading == Shading::pbr; }
    bool transmits() const { return is_pbr() && transmission > 0; }
    bool has_volume() const { return transmits() && thickness > 0; }
    bool has_clearcoat() const { return is_pbr() && clearcoat > 0; }
    bool has_sheen() const { return is_pbr() && largest(sheen_color) > 0; }
    bool is_anisotropic() const { return is_pbr() && anisotropy > 0; }
    bool is_iridescent() const { return is_pbr() && iridescence > 0; }

    // Whether it is not the usual dielectric, which reflects 4% head-on and everything at a grazing angle.
    bool has_own_reflectance() const {
        return is_pbr() && (ior != 1.5f || specular_weight != 1 || specular_color != vec3(1) ||
                            specular_weight_map.image || specular_color_map.image);
    }

    // Whether it has more than a G-buffer holds.
    bool is_special() const { return has_clearcoat() || has_sheen() || is_anisotropic() || is_iridescent(); }

    // Whether it may be smooth enough to mirror what is around it.
    bool is_glossy() const {
        return is_pbr() &&
               (roughness < 0.4f || metallic_roughness_map.image || glossiness_map.image || has_clearcoat());
    }

    bool hides_what_is_behind() const { return alpha_mode == AlphaMode::opaque && !transmits(); }
    bool is_displaced() const { return height_map.image && relief == Relief::displacement; }
    float reach() const { return is_displaced() ? std::abs(height_scale) : 0; } // how far it moves vertices
};

} // namespace lamina
