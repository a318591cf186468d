#include <lamina/render/material_extras.hpp>

namespace lamina {
namespace {

template <class Value>
Value share(Value value) {
    return glm::clamp(value, 0.f, 1.f);
}

// Of a number that has no upper bound: small enough that its square is finite.
template <class Value>
Value amount(Value value) {
    return glm::clamp(value, 0.f, 1e15f);
}

// What a dielectric reflects head-on.
float reflectance_of(float ior) {
    return ior == 0 ? 1 : square(1 - 2 / (amount(ior) + 1));
}

// Per unit of length, by Beer's law.
vec3 absorption_of(const Material& m) {
    if (m.attenuation_distance <= 0) return vec3(0);
    return amount(-log(glm::clamp(m.attenuation_color, 1e-30f, 1.f)) / m.attenuation_distance);
}

} // namespace

std::vector<ExtraMap> extra_maps_of(const Material& m) {
    std::vector<ExtraMap> maps;
    const auto add_if = [&](bool used, const char* name, TextureMap Material::*map, bool srgb = false) {
        if (used && (m.*map).image) maps.push_back({name, map, srgb});
    };
    add_if(m.transmits(), "transmission", &Material::transmission_map);
    add_if(m.has_volume(), "thickness", &Material::thickness_map);
    add_if(m.is_pbr(), "specular_weight", &Material::specular_weight_map, true);
    add_if(m.is_pbr(), "specular_color", &Material::specular_color_map, true);
    add_if(m.is_pbr(), "glossiness", &Material::glossiness_map, true);
    add_if(m.has_clearcoat(), "clearcoat", &Material::clearcoat_map);
    add_if(m.has_clearcoat(), "clearcoat_roughness", &Material::clearcoat_roughness_map);
    add_if(m.has_clearcoat(), "clearcoat_normal", &Material::clearcoat_normal_map);
    add_if(m.has_sheen(), "sheen_color", &Material::sheen_color_map, true);
    add_if(m.has_sheen(), "sheen_roughness", &Material::sheen_roughness_map, true);
    add_if(m.is_anisotropic(), "anisotropy", &Material::anisotropy_map);
    add_if(m.is_iridescent(), "iridescence", &Material::iridescence_map);
    add_if(m.is_iridescent(), "iridescence_thickness", &Material::iridescence_thickness_map);
    return maps;
}

MaterialTextures::Extras extra_factors_of(const Material& m) {
    MaterialTextures::Extras extras;
    const auto add_if = [&](bool used, const char* macro, const char* uniform, vec4 factors) {
        if (!used) return;
        extras.macros.emplace_back(macro);
        extras.uniforms[uniform] = factors;
    };
    const float turn = std::isfinite(m.anisotropy_rotation) ? m.anisotropy_rotation : 0;
    add_if(m.has_own_reflectance(), "MATERIAL_REFLECTANCE", "reflectance_factors",
           {reflectance_of(m.ior) * amount(m.specular_color), share(m.specular_weight)});
    add_if(m.has_volume(), "MATERIAL_VOLUME", "volume_factors", {absorption_of(m), amount(m.thickness)});
    add_if(m.has_clearcoat(), "MATERIAL_CLEARCOAT", "clearcoat_factors",
           {share(m.clearcoat), share(m.clearcoat_roughness), glm::clamp(m.clearcoat_normal_scale, -1e6f, 1e6f), 0});
    add_if(m.has_sheen(), "MATERIAL_SHEEN", "sheen_factors", share(vec4(m.sheen_color, m.sheen_roughness)));
    add_if(m.is_anisotropic(), "MATERIAL_ANISOTROPY", "anisotropy_factors",
           {std::cos(turn), std::sin(turn), share(m.anisotropy), 0});
    add_if(m.is_iridescent(), "MATERIAL_IRIDESCENCE", "iridescence_factors",
           {share(m.iridescence), glm::clamp(m.iridescence_ior, 1.f, 100.f),
            glm::clamp(m.iridescence_thickness, 0.f, 1e6f)});
    return extras;
}

mat3 mapping_of(const TextureMap& map, int layer) {
    const vec2 turn(std::cos(map.rotation), std::sin(map.rotation));
    return {vec3(vec2(turn.x, -turn.y) * map.scale.x, map.second_uvs ? 1 : 0),
            vec3(vec2(turn.y, turn.x) * map.scale.y, layer), vec3(map.offset, 0)};
}

} // namespace lamina
