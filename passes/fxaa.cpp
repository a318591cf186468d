// Smooths the stairs along edges in the finished picture, by the method of Lottes, "FXAA", 2009.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Fxaa : Pass {
    Param<float> threshold{this, "threshold", 0.166f, {0.05f, 0.5f}, "The least contrast that counts as an edge"};
    Param<float> subpixel{this, "subpixel", 0.5f, {0, 1, 1}, "How much single pixels are softened"};

    void record(Graph& graph) override {
        if (graph.frame.sample.count > 1) return; // a still's edges are smooth already
        graph.fullscreen("fxaa.frag")
            .reads("color")
            .writes("color")
            .define("HAS_ALPHA", graph.frame.transparent ? 1 : 0);
    }
};
LAMINA_PASS(Fxaa, "fxaa", Stage::display, "Smooths jagged edges");

} // namespace
} // namespace lamina
