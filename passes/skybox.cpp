// Fills the background from the environment's cubemap, by each pixel's direction alone.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Skybox : Pass {
    void record(Graph& graph) override {
        if (!graph.frame.scene.panorama || graph.frame.transparent) return;
        Step& step = graph.fullscreen("skybox.frag").reads("environment_map").reads_optional("coverage");
        step.updates("color");
        if (graph.shape_of("coverage")) // multisampled edges are partly background
            step.blend(gl::Blend::premultiplied);
        else
            step.tests_depth(gl::DepthTest::equal); // only where nothing was drawn
    }
};
LAMINA_PASS(Skybox, "skybox", Stage::after_lighting, "Shows the panorama as the background");

} // namespace
} // namespace lamina
