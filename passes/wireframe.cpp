// Draws the edges of the triangles that are seen, tessellated ones included, over the picture.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Wireframe : Pass {
    Param<vec3> ink{this, "ink", vec3(0), "The colour of the edges, as it is shown"};
    Param<float> opacity{this, "opacity", 0.6f, {0, 1, 1}, "How much they hide"};
    Param<bool> hidden{this, "hidden", false, "Also draws the edges behind surfaces"};

    void record(Graph& graph) override {
        for (const Drawn materials : {Drawn::opaque, Drawn::transmissive, Drawn::blended}) {
            Step& step = graph.meshes(graph.frame.camera, "wireframe.frag").draws(materials).reads("depth");
            step.updates("color").blend(gl::Blend::alpha).state.wireframe = true;
        }
    }
};
LAMINA_PASS(Wireframe, "wireframe", Stage::display, "The edges of all triangles");

} // namespace
} // namespace lamina
