// Shows the lamps that have a bulb radius as glowing dots.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Bulbs : Pass {
    Param<float> brightness{this, "brightness", 6, {0, 30, 1000}, "Of a bulb's centre, where 1 is a lit white wall"};

    void record(Graph& graph) override {
        if (!graph.frame.features.bulbs) return;
        graph.procedural({"bulbs.vert", "bulbs.frag"}, gl::Primitive::triangle_strip, 4, count_of(graph.frame.lamps))
            .reads("lamps")
            .tests_depth(gl::DepthTest::greater)
            .updates("color")
            .blend(gl::Blend::premultiplied);
    }
};
LAMINA_PASS(Bulbs, "bulbs", Stage::after_lighting, "Shows lamps as glowing dots");

} // namespace
} // namespace lamina
