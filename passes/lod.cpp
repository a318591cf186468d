// Draws far things with fewer triangles. meshoptimizer makes each mesh's coarser levels once, each with half the
// triangles of the one before. A view then takes the coarsest whose error on its screen is too small to see.
#include "lod_slip.hpp"

#include <lamina/base/parallel.hpp>
#include <lamina/graph/pass.hpp>

#include <meshoptimizer.h>

namespace lamina {
namespace {

constexpr size_t fewest_indices = size_t{3} * 12;
constexpr size_t most_at_a_place = 8;
constexpr float largest_error = 0.25f; // of a mesh's size
constexpr float least_cosine = 0.9f;   // between normals that may stand for each other

// The root of the mean square of something over the triangles' first edges.
template <class Measure>
float over_edges(const std::vector<uint32_t>& indices, Measure measure) {
    double sum = 0;
    for (size_t first = 0; first < indices.size(); first += 3)
        sum += square(measure(indices[first], indices[first + 1]));
    return static_cast<float>(std::sqrt(3 * sum / static_cast<double>(indices.size())));
}

// The simplifier sees only shapes. A pattern in the vertex colours blurs over the length of the new edges.
float color_error(const Mesh& mesh, const std::vector<uint32_t>& indices) {
    if (mesh.colors.empty()) return 0;
    const auto length = [&](uint32_t a, uint32_t b) { return distance(mesh.positions[a], mesh.positions[b]); };
    const auto contrast = [&](uint32_t a, uint32_t b) { return distance(mesh.colors[a], mesh.colors[b]); };
    return std::max(over_edges(indices, length) - over_edges(mesh.indices, length), 0.f) *
           std::min(square(2 * over_edges(indices, contrast)), 1.f);
}

// The simplifier keeps a seam closed only if its two sides are at the very same positions.
std::vector<vec3> snapped(std::vector<vec3> positions, float size) {
    const double step = std::max(0x1p-18 * size, 1e-37);
    for (vec3& position : positions)
        position = round(dvec3(position) / step) * step + 0.0; // which is never -0
    return positions;
}

// It cannot move a vertex that is split many ways, as in a faceted mesh. So those that differ little become one.
std::vector<uint32_t> joined(const Mesh& mesh, const std::vector<vec3>& positions) {
    const auto are_alike = [&](uint32_t a, uint32_t b) {
        const auto agree = [&](const auto& values) { return values.empty() || values[a] == values[b]; };
        return dot(mesh.normals[a], mesh.normals[b]) > least_cosine && agree(mesh.uvs) && agree(mesh.colors) &&
               agree(mesh.second_uvs) && agree(mesh.lightmap_uvs);
    };
    std::vector<uint32_t> indices(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(indices.data(), mesh.indices.data(), indices.size(), positions.data(),
                                      positions.size(), sizeof(vec3), sizeof(vec3));
    std::vector<std::vector<uint32_t>> kept(positions.size()); // at each place
    for (size_t corner = 0; corner < indices.size(); ++corner) {
        const uint32_t own = mesh.indices[corner];
        std::vector<uint32_t>& there = kept[indices[corner]];
        const auto alike = std::ranges::find_if(there, [&](uint32_t other) { return are_alike(own, other); });
        indices[corner] = alike == there.end() ? own : *alike;
        if (alike == there.end() && there.size() < most_at_a_place) there.push_back(own);
    }
    return indices;
}

void add_levels(Mesh& mesh, bool is_textured) {
    if (mesh.topology != Topology::triangles || mesh.indices.empty() || !mesh.levels.empty()) return;
    const float size = meshopt_simplifyScale(&mesh.positions[0].x, mesh.positions.size(), sizeof(vec3));
    const std::vector<vec3> all = snapped(mesh.positions, size);
    const std::vector<uint32_t> indices = joined(mesh, all);
    std::vector<vec3> positions(all.size(), all[0] + 0x1p-19f * size); // unused vertices would count as seams too
    for (const uint32_t index : indices)
        positions[index] = all[index];
    for (Mesh::Level finer{indices}; finer.indices.size() >= 2 * fewest_indices; finer = mesh.levels.back()) {
        Mesh::Level level{std::vector<uint32_t>(finer.indices.size())};
        level.indices.resize(meshopt_simplify(level.indices.data(), finer.indices.data(), finer.indices.size(),
                                              &positions[0].x, positions.size(), sizeof(vec3),
                                              finer.indices.size() / 6 * 3, largest_error, 0, &level.error));
        if (level.indices.empty() || level.indices.size() > finer.indices.size() * 4 / 5) return;
        level.error *= size;
        for (const auto* uvs : {&mesh.uvs, &mesh.second_uvs, &mesh.lightmap_uvs})
            if (is_textured)
                level.error = std::max(level.error, texture_slip(positions, *uvs, finer.indices, level.indices));
        level.error = std::max(std::hypot(finer.error, level.error), color_error(mesh, level.indices));
        mesh.levels.push_back(std::move(level));
    }
}

struct Lod : Pass, Preparing {
    Param<float> error{this, "error", 1, {0.1f, 8}, "How many pixels a surface or its texture may move"};

    // A mesh that is bent later needs its vertices, however flat it is now.
    void prepare(Scene& scene) const override {
        std::vector<bool> bends(scene.meshes.size());
        std::vector<bool> textured(scene.meshes.size(), scene.lightmap_size > 0);
        for (const Object& object : scene.objects) {
            const Material& material = scene.materials[object.material];
            if (material.is_displaced() || material.shaders) bends[object.mesh] = true;
            if (std::ranges::any_of(Material::maps, [&](auto map) { return (material.*map).image.has_value(); }))
                textured[object.mesh] = true;
        }
        parallel_for(scene.meshes.size(), [&](size_t mesh) {
            if (!bends[mesh] && scene.meshes[mesh].rig_vertices.empty()) add_levels(scene.meshes[mesh], textured[mesh]);
        });
    }

    void adjust(Frame& frame) override { frame.detail_error = error; }

    void record(Graph& graph) override { graph.works_in_other_passes(); }
};
LAMINA_PASS(Lod, "lod", Stage::culling, "Fewer triangles with distance, and none for what is too small to see");

} // namespace
} // namespace lamina
