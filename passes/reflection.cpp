// Looks the environment up along the mirrored line of sight, in the mip that suits the roughness.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Reflection : Pass {
    void record(Graph& graph) override {
        if (!graph.frame.features.pbr || !graph.frame.panorama) return;
        graph.hook(HookPoint::surface, "reflection_curvature.glsl", "MATERIAL_PBR");
        graph.hook(HookPoint::ambient, "reflection.glsl").reads("environment_specular");
    }
};
LAMINA_PASS(Reflection, "reflection", Stage::surfaces, "Mirrors the environment");

} // namespace
} // namespace lamina
