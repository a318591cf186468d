// Screen-space reflections: from each glossy pixel, the mirrored ray is followed across the depth buffer until it
// passes behind something. That thing's colour then takes the place of what the probe or the environment gave.
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

struct Ssr : Pass, Preparing {
    Param<int> steps{this, "steps", 20, {4, 64, 256}, "Along each ray, before the hit is narrowed down"};

    void prepare(Scene& scene) const override {
        scene.has_stencil |= std::ranges::any_of(scene.materials, &Material::is_glossy);
    }

    void record(Graph& graph) override {
        if (!graph.frame.features.gloss || !graph.has_stencil()) return;
        Step& trace = graph.fullscreen("ssr.frag").only_on(SurfaceKind::glossy).lit(false).define("TRACES");
        trace.reads("color", "gbuffer_albedo", "gbuffer_normal")
            .reads_optional("gbuffer_specular")
            .reads_optional("gbuffer_dielectric");
        trace.writes("reflections", Format::RGBA16F);
        graph.fullscreen("ssr_add.frag")
            .only_on(SurfaceKind::glossy)
            .reads("reflections")
            .updates("color")
            .blend(gl::Blend::add);
        graph.hook(HookPoint::ambient, "ssr_hit.glsl").for_the_camera_only();
    }
};
LAMINA_PASS(Ssr, "ssr", Stage::after_lighting, "Glossy surfaces mirror what is on the screen");

} // namespace
} // namespace lamina
