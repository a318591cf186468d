// Draws blended materials over the lit picture, far to near. They are lit forward in either pipeline, since a G-buffer
// holds one surface per pixel.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Transparency : Pass {
    void record(Graph& graph) override {
        if (!graph.frame.features.blending) return;
        Step& step = graph.lit_scene(graph.frame.camera).updates("color").blend(gl::Blend::alpha);
        step.tests_depth(gl::DepthTest::greater_or_equal).draws(Drawn::blended);
    }
};
LAMINA_PASS(Transparency, "transparency", Stage::after_lighting, "Blends see-through materials, far to near");

} // namespace
} // namespace lamina
