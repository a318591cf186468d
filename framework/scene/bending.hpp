#pragma once

#include <lamina/scene/mesh.hpp>

#include <span>

namespace lamina {

struct Influence {
    uint32_t joint = 0;
    float weight = 0;
};

// Vertices before morph targets and joints move them.
struct Bendable {
    Mesh base;                         // without normals, it is shaded flat in every pose
    std::vector<Mesh> targets;         // offsets from `base`; an attribute that a target lacks stays as it is
    std::vector<Influence> influences; // equally many for each vertex, their weights adding up to 1; or none
};

// Sets the attributes of `mesh` that `bendable` moves: each vertex follows the one that `mesh.rig_vertices` names.
// There is a weight for each target. With no `joints` it is not skinned.
void bend(Mesh& mesh, const Bendable& bendable, std::span<const float> weights, std::span<const mat4> joints);

} // namespace lamina
