#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina {

// A run of a mesh's indices whose triangles lie close together, and the box around them. Runs are culled and sorted
// one by one, so a large mesh is neither drawn whole nor back to front.
struct Cluster {
    uint32_t first_index = 0;
    uint32_t index_count = 0;
    vec3 center{0};
    vec3 half_extent{0};
};

struct MeshClusters {
    Cluster whole;
    std::vector<Cluster> parts;
};

// Reorders the mesh's triangles into clusters.
MeshClusters cluster(Mesh& mesh);

} // namespace lamina
