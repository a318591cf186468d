// The second half of a visibility buffer: each pixel fetches its triangle's vertices, and is textured and lit once, by
// the forward shader. Each batch of materials has a program of its own. So the batches' numbers go into a depth buffer,
// and its test sends every pixel to the right one. What cannot be found again from an id is drawn forward.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Visibility : Pass {
    void record(Graph& graph) override {
        const View& camera = graph.frame.camera;
        Step& others =
            graph.lit_scene(camera).tests_depth(gl::DepthTest::equal).updates("color").label("other surfaces");
        if (graph.has_users_mesh_hooks()) return;
        others.draws(Drawn::not_simple);

        Step& batches = graph.fullscreen("visibility_batches.frag").reads("triangle_ids", "drawn");
        batches.writes("batches", Format::Depth32F).state.depth_test = gl::DepthTest::always;
        batches.state.depth_write = true;
        graph.lit_scene(camera).from_ids("batches").updates("color").label("surfaces");
    }
};
LAMINA_PASS(Visibility, "visibility", Stage::lighting, "Textures and lights each pixel's triangle, once");

} // namespace
} // namespace lamina
