#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina {

inline constexpr size_t max_cluster_triangles = 124;

// A run of a mesh's indices whose triangles lie close together, and the box around them. Runs are culled and sorted
// one by one, so a large mesh is neither drawn whole nor back to front.
struct Cluster {
    uint32_t first_index = 0;
    uint32_t index_count = 0;
    uint32_t first_vertex = 0; // it has vertices of its own
    uint32_t vertex_count = 0;
    vec3 center{0};
    vec3 half_extent{0};
    bool is_of_solid = false; // see solid.hpp; false once it has been bent
};

struct MeshClusters {
    // The parts of one level of detail.
    struct Level {
        uint32_t first = 0;
        uint32_t end = 0;
        float error = 0;
    };

    Cluster whole; // its indices are those of the finest level
    std::vector<Cluster> parts;
    std::vector<Level> levels{Level{}};
};

// Reorders the mesh's triangles and vertices into clusters. Those of its `levels` follow its own.
MeshClusters cluster(Mesh& mesh);

// Fits the boxes to vertices that have moved.
void refit(MeshClusters& clusters, const Mesh& mesh);

} // namespace lamina
