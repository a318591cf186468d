#include <lamina/render/batch.hpp>

namespace lamina {

Batch batch_of(const Scene& scene, const Object& object, const MaterialTextures& textures) {
    const Mesh& mesh = scene.meshes[object.mesh];
    const Material& material = scene.materials[object.material];
    const auto& [color, detail, glow, height] = textures.places[object.material];
    const bool cuts_nothing = material.alpha_mode == AlphaMode::mask && material.alpha_cutoff <= 0;
    const bool billboards = mesh.has_billboards();
    const bool raised = height.array >= 0 && !billboards;
    Batch batch{.alpha_mode = cuts_nothing ? AlphaMode::opaque : material.alpha_mode,
                .variant = mesh_variant(mesh, material),
                .arrays = {color.array, detail.array, glow.array, height.array},
                .double_sided = material.double_sided || billboards,
                .mirrored = determinant(dmat3(object.world_from_object)) < 0,
                .topology = mesh.topology};
    const auto add_if = [&](bool wanted, const char* macro) {
        if (wanted) batch.variant.insert(macro);
    };
    add_if(material.shading == Shading::pbr, "MATERIAL_PBR");
    add_if(material.shading == Shading::unlit, "MATERIAL_UNLIT");
    add_if(material.emission != vec3(0), "MATERIAL_EMISSION");
    add_if(material.double_sided && !billboards, "MATERIAL_DOUBLE_SIDED");
    add_if(batch.alpha_mode == AlphaMode::mask, "MATERIAL_MASK");
    add_if(batch.alpha_mode == AlphaMode::blend, "MATERIAL_BLEND");
    add_if(color.array >= 0, "MATERIAL_COLOR_MAP");
    add_if(detail.array >= 0, "MATERIAL_DETAIL_MAP");
    add_if(glow.array >= 0, "MATERIAL_GLOW_MAP");
    add_if(material.normal_map.image.has_value(), "MATERIAL_NORMAL_MAP");

    add_if(material.shading == Shading::pbr && material.transmission > 0, "MATERIAL_TRANSMISSION");
    // A cut-out's holes must be the same in depth-only steps, which know no parallax.
    add_if(raised && material.relief == Relief::parallax && batch.alpha_mode != AlphaMode::mask, "MATERIAL_PARALLAX");
    add_if(raised && !material.is_displaced(), "MATERIAL_BUMP");
    add_if(raised && material.is_displaced(), "MATERIAL_DISPLACED");
    if (material.shaders) batch.variant.insert({"MATERIAL_SHADERS", shader_set_macro(*material.shaders)});
    return batch;
}

Batch Batch::for_depth_only() const {
    if (variant.contains("MATERIAL_SHADERS")) return *this; // they may use anything
    Batch batch{alpha_mode, mesh_variant_for_depth(variant), {-1, -1, -1, -1}, double_sided, mirrored, topology};
    const auto keep = [&](const char* macro) { return variant.contains(macro) && batch.variant.insert(macro).second; };
    const auto keep_array = [&](Packed packed) { batch.arrays[size_t(packed)] = arrays[size_t(packed)]; };
    keep("MATERIAL_SPECIAL");
    if (keep("MATERIAL_DISPLACED")) keep_array(Packed::height);
    if (keep("MATERIAL_MASK")) {
        keep("MESH_COLORS");
        if (keep("MATERIAL_COLOR_MAP")) keep_array(Packed::color);
    }
    return batch;
}

void bind_material(gl::Program& program, const Batch& batch, const MaterialTextures& textures) {
    constexpr std::array<const char*, packed_count> names{"color_maps", "detail_maps", "glow_maps", "height_maps"};
    for (size_t packed = 0; packed < packed_count; ++packed) {
        if (batch.arrays[packed] < 0 || !program.inputs().contains(names[packed])) continue;
        const MaterialTextures::Array& array = textures.arrays[static_cast<size_t>(batch.arrays[packed])];
        program.bind(names[packed], array.texture, array.sampler);
    }
}

} // namespace lamina
