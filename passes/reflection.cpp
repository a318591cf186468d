// Looks the environment up along the mirrored line of sight, in the mip that suits the roughness, and along the
// refracted one for materials with transmission.
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

struct Reflection : Pass {
    void record(Graph& graph) override {
        if (!graph.frame.features.pbr) return;
        if (graph.frame.scene.panorama) {
            graph.hook(HookPoint::surface, "reflection_curvature.glsl", "MATERIAL_PBR");
            graph.hook(HookPoint::ambient, "reflection.glsl").reads("environment_specular");
        }
        const auto transmits = [](const Material& material) { return material.transmission > 0; };
        if (std::ranges::none_of(graph.frame.scene.materials, transmits)) return;
        graph.hook(HookPoint::surface, "reflection_refraction.glsl", "MATERIAL_TRANSMISSION")
            .reads_optional("environment_specular");
    }
};
LAMINA_PASS(Reflection, "reflection", Stage::surfaces, "Mirrors and refracts the environment");

} // namespace
} // namespace lamina
