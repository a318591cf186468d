#include <lamina/render/batch.hpp>

namespace lamina {

Batch batch_of(const Scene& scene, const Object& object, const MaterialTextures& textures) {
    const Mesh& mesh = scene.meshes[object.mesh];
    const Material& material = scene.materials[object.material];
    const auto& [color, detail, glow] = textures.places[object.material];
    const bool cuts_nothing = material.alpha_mode == AlphaMode::mask && material.alpha_cutoff <= 0;
    Batch batch{.alpha_mode = cuts_nothing ? AlphaMode::opaque : material.alpha_mode,
                .arrays = {color.array, detail.array, glow.array},
                .double_sided = material.double_sided,
                .mirrored = determinant(dmat3(object.world_from_object)) < 0};
    const auto add_if = [&](bool wanted, const char* macro) {
        if (wanted) batch.variant.insert(macro);
    };
    add_if(material.shading == Shading::pbr, "MATERIAL_PBR");
    add_if(material.shading == Shading::unlit, "MATERIAL_UNLIT");
    add_if(material.emission != vec3(0), "MATERIAL_EMISSION");
    add_if(material.double_sided, "MATERIAL_DOUBLE_SIDED");
    add_if(batch.alpha_mode == AlphaMode::mask, "MATERIAL_MASK");
    add_if(batch.alpha_mode == AlphaMode::blend, "MATERIAL_BLEND");
    add_if(color.array >= 0, "MATERIAL_COLOR_MAP");
    add_if(detail.array >= 0, "MATERIAL_DETAIL_MAP");
    add_if(glow.array >= 0, "MATERIAL_GLOW_MAP");
    add_if(material.normal_map.image.has_value(), "MATERIAL_NORMAL_MAP");
    add_if(material.normal_map.image && !mesh.tangents.empty(), "MESH_TANGENTS");
    add_if(!mesh.colors.empty(), "MESH_COLORS");
    return batch;
}

Batch Batch::for_depth_only() const {
    Batch batch{alpha_mode, {}, {-1, -1, -1}, double_sided, mirrored};
    if (alpha_mode != AlphaMode::mask) return batch;
    for (const char* macro : {"MATERIAL_MASK", "MATERIAL_COLOR_MAP", "MESH_COLORS"})
        if (variant.contains(macro)) batch.variant.insert(macro);
    batch.arrays[0] = arrays[0];
    return batch;
}

} // namespace lamina
