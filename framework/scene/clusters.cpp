#include <lamina/scene/clusters.hpp>

#include <meshoptimizer.h>

namespace lamina {
namespace {

constexpr size_t max_vertices = 128;
constexpr size_t max_triangles = 124;

Cluster cluster_of(const Mesh& mesh, size_t first, size_t count) {
    Bounds bounds;
    for (size_t i = first; i < first + count; ++i)
        bounds.add(dvec3(mesh.positions[mesh.indices[i]]));
    const vec3 center = bounds.center(); // rounded, so the extent is measured from what is stored
    return {static_cast<uint32_t>(first), static_cast<uint32_t>(count), center,
            max(bounds.high - dvec3(center), dvec3(center) - bounds.low)};
}

} // namespace

MeshClusters cluster(Mesh& mesh) {
    if (mesh.indices.empty()) return {};
    MeshClusters clusters{.whole = cluster_of(mesh, 0, mesh.indices.size())};
    std::vector<meshopt_Meshlet> meshlets(meshopt_buildMeshletsBound(mesh.indices.size(), max_vertices, max_triangles));
    std::vector<uint32_t> vertices(meshlets.size() * max_vertices);
    std::vector<uint8_t> corners(meshlets.size() * max_triangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), mesh.indices.data(),
                                          mesh.indices.size(), &mesh.positions[0].x, mesh.positions.size(),
                                          sizeof(vec3), max_vertices, max_triangles, 0));
    mesh.indices.clear();
    for (const meshopt_Meshlet& meshlet : meshlets) {
        const size_t first = mesh.indices.size();
        for (uint32_t corner = 0; corner < meshlet.triangle_count * 3; ++corner)
            mesh.indices.push_back(vertices[meshlet.vertex_offset + corners[meshlet.triangle_offset + corner]]);
        clusters.parts.push_back(cluster_of(mesh, first, mesh.indices.size() - first));
    }
    return clusters;
}

} // namespace lamina
