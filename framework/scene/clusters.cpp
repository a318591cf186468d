#include <lamina/scene/clusters.hpp>

#include <meshoptimizer.h>

#include <numeric>

namespace lamina {
namespace {

constexpr size_t max_vertices = 128;
constexpr size_t max_triangles = max_cluster_triangles;

Cluster cluster_of(const Mesh& mesh, size_t first_index, size_t first_vertex, size_t end_index, size_t end_vertex) {
    Bounds bounds;
    for (size_t i = first_vertex; i < end_vertex; ++i)
        bounds.add(bounds_of(mesh, i));
    const dvec3 center = coarse(bounds.center()); // rounded, so the extent is measured from what is stored
    return {uint32_t(first_index),
            uint32_t(end_index - first_index),
            uint32_t(first_vertex),
            uint32_t(end_vertex - first_vertex),
            center,
            max(bounds.high - center, center - bounds.low)};
}

// Each billboard is a cluster, so that they are sorted one by one.
MeshClusters cluster_billboards(Mesh& mesh) {
    select_vertices(mesh, mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    MeshClusters clusters{.whole = cluster_of(mesh, 0, 0, mesh.indices.size(), mesh.indices.size())};
    for (size_t i = 0; i < mesh.indices.size(); ++i)
        clusters.parts.push_back(cluster_of(mesh, i, i, i + 1, i + 1));
    return clusters;
}

} // namespace

MeshClusters cluster(Mesh& mesh) {
    if (mesh.indices.empty()) return {};
    if (mesh.topology != Topology::triangles) return cluster_billboards(mesh);

    std::vector<meshopt_Meshlet> meshlets(meshopt_buildMeshletsBound(mesh.indices.size(), max_vertices, max_triangles));
    std::vector<uint32_t> vertices(meshlets.size() * max_vertices);
    std::vector<uint8_t> corners(meshlets.size() * max_triangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), mesh.indices.data(),
                                          mesh.indices.size(), &mesh.positions[0].x, mesh.positions.size(),
                                          sizeof(vec3), max_vertices, max_triangles, 0));
    vertices.resize(meshlets.back().vertex_offset + meshlets.back().vertex_count);
    select_vertices(mesh, vertices);
    mesh.indices.clear();
    MeshClusters clusters;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        const size_t first = mesh.indices.size();
        for (uint32_t corner = 0; corner < meshlet.triangle_count * 3; ++corner)
            mesh.indices.push_back(meshlet.vertex_offset + corners[meshlet.triangle_offset + corner]);
        clusters.parts.push_back(cluster_of(mesh, first, meshlet.vertex_offset, mesh.indices.size(),
                                            meshlet.vertex_offset + meshlet.vertex_count));
    }
    clusters.whole = cluster_of(mesh, 0, 0, mesh.indices.size(), mesh.positions.size());
    return clusters;
}

} // namespace lamina
