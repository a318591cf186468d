// Lights every fragment as it is drawn. With `depth_prepass` and `light_culling` this is Forward+.
#include <lamina/gl/driver.hpp>
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Forward : Pass {
    Param<int> samples{this, "samples", 1, {1, 8, 32}, "Per pixel; above 1, edges are multisampled"};

    // Shading still runs once per pixel and triangle. The earlier depth has one sample, so a pre-pass is drawn anew.
    void draw_multisampled(Graph& graph) const {
        if (samples > gl::driver().max_samples)
            throw Error("forward.samples is {}, and this driver has at most {}", samples.get(),
                        gl::driver().max_samples);
        View view = graph.frame.camera;
        view.name = "multisampled";
        view.samples = samples;
        graph.add_view(view);
        graph.meshes(view).with_depth();
        graph.lit_scene(view).reads_optional("ao").writes("color_samples", Format::RGBA16F).with_depth().clear_color =
            vec4(0);
        graph.fullscreen("forward_resolve.frag")
            .reads("color_samples")
            .updates("color")
            .blend(gl::Blend::premultiplied);
        Step& depth = graph.fullscreen("forward_resolve_depth.frag").reads_as("depth_samples", view.own("depth"));
        depth.writes("coverage", Format::R8).writes("depth", Format::Depth32F).state.depth_test = gl::DepthTest::always;
    }

    void record(Graph& graph) override {
        if (samples > 1)
            draw_multisampled(graph);
        else
            graph.lit_scene(graph.frame.camera).updates("color").with_depth();
        graph.fullscreen("common/normal_from_depth.frag").reads("depth").writes("normal", Format::RGBA16F);
    }
};
LAMINA_PASS(Forward, "forward", Stage::lighting, "Lights each fragment as its mesh is drawn");

} // namespace
} // namespace lamina
