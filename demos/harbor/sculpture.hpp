#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina::demos::harbor {

// A tapering rod with round ends. With both ends in one place it is a ball.
struct Limb {
    dvec3 from;
    dvec3 to;
    dvec2 radii;
    double blend = 0.02; // over which it melts into those before it
    bool carves = false;
};

// The surface of limbs that are melted together, as a mesh with vertices about `cell` apart.
Mesh sculpt(const std::vector<Limb>& limbs, double cell);

// Each limb, and its mirror image in x.
std::vector<Limb> symmetric(const std::vector<Limb>& limbs);

} // namespace lamina::demos::harbor
