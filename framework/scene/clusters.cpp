#include <lamina/scene/clusters.hpp>
#include <lamina/scene/solid.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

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
    clusters.levels = {{0, static_cast<uint32_t>(clusters.parts.size())}};
    return clusters;
}

// Appends to the mesh's indices, which are into `vertices`. The parts get no boxes yet.
void add_meshlets(Mesh& mesh, const std::vector<uint32_t>& indices, std::vector<uint32_t>& vertices,
                  std::vector<Cluster>& parts) {
    std::vector<meshopt_Meshlet> meshlets(meshopt_buildMeshletsBound(indices.size(), max_vertices, max_triangles));
    std::vector<uint32_t> used(meshlets.size() * max_vertices);
    std::vector<uint8_t> corners(meshlets.size() * max_triangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), used.data(), corners.data(), indices.data(), indices.size(),
                                          &mesh.positions[0].x, mesh.positions.size(), sizeof(vec3), max_vertices,
                                          max_triangles, 0));
    for (const meshopt_Meshlet& meshlet : meshlets) {
        const Cluster& part = parts.emplace_back(Cluster{uint32_t(mesh.indices.size()), meshlet.triangle_count * 3,
                                                         uint32_t(vertices.size()), meshlet.vertex_count});
        for (uint32_t corner = 0; corner < part.index_count; ++corner)
            mesh.indices.push_back(part.first_vertex + corners[meshlet.triangle_offset + corner]);
        vertices.insert(vertices.end(), used.begin() + meshlet.vertex_offset,
                        used.begin() + meshlet.vertex_offset + meshlet.vertex_count);
    }
}

} // namespace

MeshClusters cluster(Mesh& mesh) {
    if (mesh.indices.empty()) return {};
    if (mesh.has_billboards()) return cluster_in_runs(mesh, 1); // so that they are sorted one by one
    if (mesh.topology != Topology::triangles) return cluster_in_runs(mesh, ends_or_points);

    std::vector<Mesh::Level> levels = std::move(mesh.levels);
    levels.insert(levels.begin(), {std::exchange(mesh.indices, {})});
    std::vector<uint32_t> vertices;
    std::vector<bool> of_solid;
    MeshClusters clusters{.levels = {}};
    for (const Mesh::Level& level : levels) {
        const auto first = static_cast<uint32_t>(clusters.parts.size());
        add_meshlets(mesh, level.indices, vertices, clusters.parts);
        clusters.levels.push_back({first, static_cast<uint32_t>(clusters.parts.size()), level.error});
        of_solid.resize(clusters.parts.size(), is_solid(mesh.positions, level.indices));
    }
    select_vertices(mesh, vertices);
    const Cluster& last = clusters.parts[clusters.levels.front().end - 1];
    clusters.whole = {0, last.first_index + last.index_count, 0, last.first_vertex + last.vertex_count};
    refit(clusters, mesh);
    for (size_t part = 0; Cluster & cluster : clusters.parts)
        cluster.is_of_solid = of_solid[part++];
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
