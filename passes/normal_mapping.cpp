// Gives flat triangles the look of relief. A normal map tilts the normal in the mesh's tangent frame, or else in one
// made from screen derivatives. A height map tilts it by its slopes (Blinn 1978), and with parallax also moves each
// pixel to where its line of sight meets the heights (Tatarchuk, "Parallax Occlusion Mapping", 2006).
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct NormalMapping : Pass {
    Param<float> strength{this, "strength", 1, {0, 3}, "Scales the slopes of the map"};
    Param<int> parallax_steps{
        this, "parallax_steps", 16, {4, 64, 256}, "Along a line of sight, from the top to the bottom"};

    void record(Graph& graph) override {
        graph.hook(HookPoint::fragment, "normal_mapping_parallax.glsl", "MATERIAL_PARALLAX");
        graph.hook(HookPoint::surface, "normal_mapping.glsl");
    }
};
LAMINA_PASS(NormalMapping, "normal_mapping", Stage::surfaces, "Normal, bump and parallax maps");

} // namespace
} // namespace lamina
