// Fills the background from the environment's cubemap, by each pixel's direction alone.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Skybox : Pass {
    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (frame.transparent || !(frame.panorama || graph.has_hook(HookPoint::background))) return;
        Step& step = graph.background(frame.camera).reads_optional("coverage").updates("color");
        if (!graph.has_hook(HookPoint::background)) step.reads("environment_map");
        if (graph.shape_of("coverage")) // multisampled edges are partly background
            step.blend(gl::Blend::premultiplied).state.depth_test = gl::DepthTest::off;
    }
};
LAMINA_PASS(Skybox, "skybox", Stage::after_lighting, "Shows the panorama as the background");

} // namespace
} // namespace lamina
