// Shows how many fragments land on each pixel: those that pass the depth test in the order drawn, which a pipeline
// without a pre-pass shades, or all of them.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Overdraw : Pass {
    Choice count{this, "count", {"shaded", "all"}, "The fragments that pass the depth test, or every front face's"};
    Param<int> top{this, "top", 6, {1, 32}, "The count that is shown as white"};

    void record(Graph& graph) override {
        const View& camera = graph.frame.camera;
        Step& opaque = graph.meshes(camera, "overdraw.frag").writes("overdraw", Format::R16F).blend(gl::Blend::add);
        Step& blended =
            graph.meshes(camera, "overdraw.frag").draws(Drawn::blended).updates("overdraw").blend(gl::Blend::add);
        if (count == "shaded") {
            opaque.writes("overdraw_depth", Format::Depth32F);
            blended.updates("overdraw_depth").state.depth_write = false;
        } else {
            opaque.state.depth_test = blended.state.depth_test = gl::DepthTest::off;
        }
        graph.fullscreen("common/heat.frag").reads("color").reads_as("counts", "overdraw").writes("color");
    }
};
LAMINA_PASS(Overdraw, "overdraw", Stage::diagnostics, "Fragments at each pixel, from blue through red to white");

} // namespace
} // namespace lamina
