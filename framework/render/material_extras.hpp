#pragma once

#include <lamina/render/material_textures.hpp>

// What glTF's extensions add to a material, as shaders/common/material_extras.glsl takes it.
namespace lamina {

// A map that has a texture to itself. Shaders know it as NAME_maps, NAME_mapping and MATERIAL_NAME_MAP.
struct ExtraMap {
    std::string name;
    TextureMap Material::*map;
    bool srgb; // also where only alpha is read, so that it can share a texture with a colour
};

// Those that the material has, and has a use for.
std::vector<ExtraMap> extra_maps_of(const Material& material);

// The macros and the factors. Maps are left to the caller.
MaterialTextures::Extras extra_factors_of(const Material& material);

// Its first two rows turn (u, v, 1) into the map's coordinates. The third holds 1 for the second UVs, and the layer.
mat3 mapping_of(const TextureMap& map, int layer);

} // namespace lamina
