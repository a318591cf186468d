#include <lamina/render/batch.hpp>

#include <algorithm>

namespace lamina {

namespace {

SurfaceKind kind_of(const Material& material) {
    if (material.subsurface > 0) return SurfaceKind::skin;
    if (material.alpha_mode == AlphaMode::mask) return SurfaceKind::cut_out;
    return material.is_glossy() && !material.transmits() ? SurfaceKind::glossy : SurfaceKind::solid;
}

} // namespace

Batch batch_of(const Scene& scene, const Object& object, const MaterialTextures& textures) {
    const Mesh& mesh = scene.meshes[object.mesh];
    const Material& material = scene.materials[object.material];
    const auto& [color, detail, glow, height] = textures.places[object.material];
    const bool cuts_nothing = material.alpha_mode == AlphaMode::mask && material.alpha_cutoff <= 0;
    const bool billboards = mesh.has_billboards();
    const bool raised = height.array >= 0 && mesh.topology == Topology::triangles;
    const bool two_sided = material.double_sided && !material.has_volume(); // the inside of a body is not a surface
    Batch batch{.alpha_mode = cuts_nothing ? AlphaMode::opaque : material.alpha_mode,
                .variant = mesh_variant(mesh, material),
                .arrays = {color.array, detail.array, glow.array, height.array},
                .double_sided = two_sided || billboards,
                .mirrored = determinant(dmat3(object.world_from_object)) < 0,
                .topology = mesh.topology,
                .kind = scene.has_stencil ? kind_of(material) : SurfaceKind::solid};
    const auto add_if = [&](bool wanted, const char* macro) {
        if (wanted) batch.variant.insert(macro);
    };
    add_if(material.shading == Shading::pbr, "MATERIAL_PBR");
    add_if(material.shading == Shading::unlit, "MATERIAL_UNLIT");
    add_if(material.emission != vec3(0), "MATERIAL_EMISSION");
    add_if(two_sided && !billboards, "MATERIAL_DOUBLE_SIDED");
    add_if(batch.alpha_mode == AlphaMode::mask, "MATERIAL_MASK");
    add_if(batch.alpha_mode == AlphaMode::blend, "MATERIAL_BLEND");
    add_if(color.array >= 0, "MATERIAL_COLOR_MAP");
    add_if(detail.array >= 0, "MATERIAL_DETAIL_MAP");
    add_if(glow.array >= 0, "MATERIAL_GLOW_MAP");
    add_if(material.normal_map.image.has_value(), "MATERIAL_NORMAL_MAP");

    const MaterialTextures::Extras& extras = textures.extras[object.material];
    batch.variant.insert(extras.macros.begin(), extras.macros.end());
    if (!extras.macros.empty()) batch.extras = object.material;
    add_if(material.transmits(), "MATERIAL_TRANSMISSION");
    add_if(material.is_special(), "MATERIAL_SPECIAL");
    add_if(!mesh.tangents.empty() && (material.is_anisotropic() || material.has_clearcoat()), "MESH_TANGENTS");

    // A cut-out's holes must be the same in depth-only steps, which know no parallax.
    add_if(raised && material.relief == Relief::parallax && batch.alpha_mode != AlphaMode::mask, "MATERIAL_PARALLAX");
    add_if(raised && !material.is_displaced(), "MATERIAL_BUMP");
    add_if(raised && material.is_displaced(), "MATERIAL_DISPLACED");
    if (material.shaders) batch.variant.insert({"MATERIAL_SHADERS", shader_set_macro(*material.shaders)});
    return batch;
}

Batch Batch::for_depth_only() const {
    // Their own shaders may use anything, and much decides how much light a transmissive material stops.
    if (variant.contains("MATERIAL_SHADERS") || variant.contains("MATERIAL_TRANSMISSION")) return *this;
    Batch batch{alpha_mode, mesh_variant_for_depth(variant), {-1, -1, -1, -1}, double_sided, mirrored, topology, kind};
    const auto keep = [&](const char* macro) { return variant.contains(macro) && batch.variant.insert(macro).second; };
    const auto keep_array = [&](Packed packed) { batch.arrays[size_t(packed)] = arrays[size_t(packed)]; };
    keep("MATERIAL_SPECIAL");
    if (keep("MATERIAL_DISPLACED")) keep_array(Packed::height);
    if (keep("MATERIAL_MASK") || keep("MATERIAL_BLEND")) {
        keep("MESH_COLORS");
        keep("MESH_SECOND_UVS");
        if (keep("MATERIAL_MAPPINGS")) batch.extras = extras;
        if (keep("MATERIAL_COLOR_MAP")) keep_array(Packed::color);
    }
    return batch;
}

bool Batch::has_stage(const Step& step, gl::ShaderStage stage) const {
    return std::ranges::any_of(step.layout.hooks,
                               [&](const Hook& hook) { return hook.is_stage(stage) && hook.applies_to(variant); });
}

bool Batch::is_drawn_in(const Step& step) const {
    const bool own_fragments = has_stage(step, gl::ShaderStage::fragment);
    const bool blended = alpha_mode == AlphaMode::blend;
    const bool transmissive = !blended && !own_fragments && variant.contains("MATERIAL_TRANSMISSION");
    const bool opaque = !blended && !transmissive;
    const bool special = own_fragments || variant.contains("MATERIAL_SPECIAL");
    // What is see-through casts a shadow where it stops enough light: see depth_only.frag. Particles cast none.
    const bool may_cast = step.view.casts_shadows && !own_fragments && !variant.contains("MESH_BILLBOARDS");
    const bool simple = !special && topology == Topology::triangles && !variant.contains("MATERIAL_SHADERS") &&
                        !has_stage(step, gl::ShaderStage::tess_evaluation) &&
                        !has_stage(step, gl::ShaderStage::geometry);
    switch (step.drawn) {
    case Drawn::opaque: return opaque || may_cast;
    case Drawn::plain: return opaque && !special;
    case Drawn::special: return opaque && special;
    case Drawn::simple: return opaque && simple;
    case Drawn::not_simple: return opaque && !simple;
    case Drawn::transmissive: return transmissive;
    case Drawn::layered: return blended && !own_fragments;
    case Drawn::blended: return blended;
    case Drawn::blended_special: return blended && own_fragments;
    }
    return false;
}

void bind_material(gl::Program& program, const Batch& batch, const MaterialTextures& textures) {
    const auto bind = [&](const std::string& sampler, int index) {
        if (index < 0 || !program.inputs().contains(sampler)) return;
        const MaterialTextures::Array& array = textures.arrays[static_cast<size_t>(index)];
        program.bind(sampler, array.texture, array.sampler);
    };
    for (size_t packed = 0; const char* sampler : {"color_maps", "detail_maps", "glow_maps", "height_maps"})
        bind(sampler, batch.arrays[packed++]);
    if (!batch.extras) return;
    const MaterialTextures::Extras& extras = textures.extras[*batch.extras];
    for (const auto& [sampler, index] : extras.arrays)
        bind(sampler, index);
    for (const auto& [name, value] : extras.uniforms)
        if (program.uses(name)) program.set(name, value);
}

} // namespace lamina
