// What a real lens does to the picture: straight lines bow outwards (the first term of Brown's model), red and blue are
// magnified a little differently, and the corners get less light.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Lens : Pass {
    Param<float> distortion{
        this, "distortion", 0.04f, {0, 0.3f, 1}, "How much more the middle is magnified than the corners"};
    Param<float> fringes{
        this, "fringes", 0.0012f, {0, 0.01f, 0.1f}, "How far red and blue part from green, as a share of the radius"};
    Param<float> vignette{this, "vignette", 0.35f, {0, 1, 1}, "The share of the light that the corners lose"};

    Alignment alignment() const override { return Alignment::screen; }

    void record(Graph& graph) override {
        Step& step = graph.fullscreen("lens.frag").reads("color").writes("color");
        if (fringes > 0) step.define("HAS_FRINGES");
    }
};
LAMINA_PASS(Lens, "lens", Stage::display, "Barrel distortion, colour fringes and a vignette");

} // namespace
} // namespace lamina
