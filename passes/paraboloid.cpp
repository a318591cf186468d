// Turns the probe's cubemap into two halves, each what a parabolic mirror would show (Heidrich and Seidel, "View-
// independent Environment Maps", 1998). Blurred, they have one seam, along the horizon, where a cube has twelve.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Paraboloid : Pass {
    void record(Graph& graph) override {
        if (!graph.frame.features.gloss) return;
        const ivec2 size = 2 * graph.shape_of("probe").value_or(gl::TextureShape{}).size;
        for (int layer = 0; layer < 2; ++layer) {
            graph.fullscreen("paraboloid.frag")
                .reads("probe")
                .writes("paraboloid", {Format::RGBA16F, size, gl::TextureKind::array, 2, gl::mip_count(size)})
                .slice(layer)
                .set("layer", static_cast<float>(layer))
                .label(layer == 0 ? "upper half" : "lower half");
        }
        graph.mips("paraboloid");
    }
};
LAMINA_PASS(Paraboloid, "paraboloid", Stage::shadows,
            "The probe as two paraboloid halves, which reflections then read");

} // namespace
} // namespace lamina
