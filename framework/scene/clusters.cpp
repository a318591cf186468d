#include <lamina/scene/clusters.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace lamina {
namespace {

constexpr size_t max_vertices = 128;
constexpr size_t max_triangles = max_cluster_triangles;
constexpr size_t ends_or_points = 1024;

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

// Runs of `length` indices, in the mesh's own order.
MeshClusters cluster_in_runs(Mesh& mesh, size_t length) {
    select_vertices(mesh, mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    const size_t count = mesh.indices.size();
    MeshClusters clusters{.whole = cluster_of(mesh, 0, 0, count, count)};
    for (size_t first = 0; first < count; first += length) {
        const size_t end = std::min(first + length, count);
        clusters.parts.push_back(cluster_of(mesh, first, first, end, end));
    }
    return clusters;
}

} // namespace

MeshClusters cluster(Mesh& mesh) {
    if (mesh.indices.empty()) return {};
    if (mesh.has_billboards()) return cluster_in_runs(mesh, 1); // so that they are sorted one by one
    if (mesh.topology != Topology::triangles) return cluster_in_runs(mesh, ends_or_points);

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

void refit(MeshClusters& clusters, const Mesh& mesh) {
    const auto fit = [&](Cluster& part) {
        part = cluster_of(mesh, part.first_index, part.first_vertex, part.first_index + part.index_count,
                          part.first_vertex + part.vertex_count);
    };
    if (clusters.parts.empty()) return;
    fit(clusters.whole);
    std::ranges::for_each(clusters.parts, fit);
}

} // namespace lamina
