// Swaps Phong's highlight, ks (r.e)^p, for Blinn's, ks (n.h)^p, which is wider and stretches at grazing angles.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Blinn : Pass {
    void record(Graph& graph) override {
        if (graph.frame.features.phong) graph.hook(HookPoint::light, "").define("BLINN");
    }
};
LAMINA_PASS(Blinn, "blinn", Stage::surfaces, "Phong highlights from the half vector");

} // namespace
} // namespace lamina
