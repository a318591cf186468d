// A geometry shader turns points into quads that face whichever view is being drawn. From there on they are surfaces
// like any other: lit, shadowed, cut out or blended. Blended ones fade where they come near what is behind them.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Billboards : Pass {
    Param<float> softness{this, "softness", 0.5f, {0, 2}, "The depth over which a particle fades, in its own heights"};

    void record(Graph& graph) override {
        if (!graph.frame.features.billboards) return;
        graph.hook(HookPoint::stage, "billboards.geom", "MESH_BILLBOARDS");
        graph.hook(HookPoint::surface, "billboards.glsl", "MESH_BILLBOARDS");
    }
};
LAMINA_PASS(Billboards, "billboards", Stage::surfaces, "Turns points into quads that face the eye");

} // namespace
} // namespace lamina
