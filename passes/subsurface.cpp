// Light that enters skin comes out nearby, and red goes farthest. So the lit picture is blurred across and then down,
// by a width that follows the distance, where the stencil says skin (Jimenez et al., "Separable Subsurface Scattering",
// 2015). What would spread onto anything else stays where it is, so no light is lost or gained.
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

float reach_in(const Scene& scene) {
    float reach = 0;
    for (const Material& material : scene.materials)
        reach = std::max(reach, material.subsurface);
    return reach;
}

struct Subsurface : Pass, Preparing {
    Param<float> strength{this, "strength", 0.8f, {0, 1, 1}, "The share of the light that is scattered"};
    Param<vec3> falloff{
        this, "falloff", {1, 0.37f, 0.22f}, "How far each colour gets, as a share of the material's `subsurface`"};

    void prepare(Scene& scene) const override { scene.has_stencil |= reach_in(scene) > 0; }

    void record(Graph& graph) override {
        const float reach = reach_in(graph.frame.scene);
        if (reach == 0 || !graph.has_stencil()) return;
        const auto on_skin = [&](const char* shader) -> Step& {
            return graph.fullscreen(shader).only_on(SurfaceKind::skin);
        };
        on_skin("subsurface_mask.frag").reads("color").writes("skin", Format::RGBA16F).layout.clears = true;
        on_skin("subsurface.frag")
            .reads("skin")
            .writes("skin")
            .set("reach", vec2(reach, 0))
            .label("across")
            .layout.clears = true;
        on_skin("subsurface.frag")
            .reads("skin")
            .updates("color")
            .set("reach", vec2(0, reach))
            .define("LAST")
            .label("down");
    }
};
LAMINA_PASS(Subsurface, "subsurface", Stage::after_lighting, "Spreads light under skin");

} // namespace
} // namespace lamina
