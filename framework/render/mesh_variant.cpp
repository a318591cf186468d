#include <lamina/render/batch.hpp>

namespace lamina {

std::set<std::string> mesh_variant(const Mesh& mesh, const Material& material) {
    std::set<std::string> variant;
    const auto add_if = [&](bool wanted, const char* macro) {
        if (wanted) variant.insert(macro);
    };
    add_if(material.normal_map.image && !mesh.tangents.empty(), "MESH_TANGENTS");
    add_if(!mesh.colors.empty(), "MESH_COLORS");
    add_if(!mesh.second_uvs.empty(), "MESH_SECOND_UVS");
    add_if(!mesh.lightmap_uvs.empty(), "MESH_LIGHTMAP");
    add_if(mesh.has_billboards(), "MESH_BILLBOARDS");
    add_if(mesh.topology == Topology::upright_billboards, "MESH_UPRIGHT");
    add_if(mesh.topology == Topology::lines, "MESH_LINES");
    add_if(mesh.topology == Topology::points, "MESH_POINTS");
    return variant;
}

std::set<std::string> mesh_variant_for_depth(const std::set<std::string>& variant) {
    std::set<std::string> kept;
    for (const char* macro : {"MESH_BILLBOARDS", "MESH_UPRIGHT", "MESH_LINES", "MESH_POINTS"})
        if (variant.contains(macro)) kept.insert(macro);
    if (variant.contains("MATERIAL_MASK") && variant.contains("MESH_SECOND_UVS")) kept.insert("MESH_SECOND_UVS");
    return kept;
}

} // namespace lamina
