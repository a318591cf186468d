// Tilts normals by a tangent-space map, in the mesh's tangent frame or else in one made from screen derivatives.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct NormalMapping : Pass {
    Param<float> strength{this, "strength", 1, {0, 3}, "Scales the slopes of the map"};

    void record(Graph& graph) override { graph.hook(HookPoint::surface, "normal_mapping.glsl"); }
};
LAMINA_PASS(NormalMapping, "normal_mapping", Stage::surfaces, "Tilts normals by the materials' normal maps");

} // namespace
} // namespace lamina
