// Classic deferred lighting: the far side of a ball around each lamp is drawn, and lights the pixels in front of it.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct LightVolumes : Pass {
    static Step& reading_the_gbuffer(Step& step) {
        step.lit(false).reads("gbuffer_albedo", "gbuffer_normal").reads_optional("gbuffer_specular");
        return step.reads_optional("gbuffer_emission").reads_optional("gbuffer_dielectric");
    }

    static void draw_volumes(Graph& graph, std::span<const Sphere> bounds) {
        graph.cpu([bounds](StepContext& context) { context.buffer("lamp_bounds").replace(bounds); })
            .writes_buffer("lamp_bounds");
        constexpr int corners = 60; // of an icosahedron
        Step& step = graph.procedural({"light_volumes.vert", "light_volumes.frag"}, gl::Primitive::triangles, corners,
                                      count_of(bounds));
        // Sums in 16 bits would round small lamps away.
        reading_the_gbuffer(step).reads("lamp_bounds").writes("lamp_light", Format::RGBA32F).blend(gl::Blend::add);
        step.tests_depth(gl::DepthTest::less);
        step.state.cull = gl::Cull::front; // the near side may be behind the eye
        step.state.depth_clamp = true;
    }

    void record(Graph& graph) override {
        const auto bounds = std::span(graph.frame.lamp_bounds).subspan(static_cast<size_t>(graph.frame.shadowed_lamps));
        if (!bounds.empty()) draw_volumes(graph, bounds);
        Step& rest = reading_the_gbuffer(graph.fullscreen("deferred.frag")).reads_optional("lamp_light");
        rest.tests_depth(gl::DepthTest::less).updates("color");
        graph.light_special_surfaces();
    }
};
LAMINA_PASS(LightVolumes, "light_volumes", Stage::lighting, "Lights the G-buffer by drawing a ball around each lamp");

} // namespace
} // namespace lamina
