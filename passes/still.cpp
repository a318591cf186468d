// Averages the radiance of the frames of a still. Each has the camera moved by part of a pixel, and `shadows` gives
// each its own share of the environment's light.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Still : Pass {
    void record(Graph& graph) override {
        const Sample sample = graph.frame.sample;
        if (sample.count == 1) return;
        graph.hook(HookPoint::ambient, "").define("FRAMES_ARE_AVERAGED");
        graph.fullscreen("still.frag")
            .reads("color")
            .reads_previous("still", 0)
            .writes("still", Format::RGBA32F)
            .writes("color")
            .set("share", 1 / static_cast<float>(sample.index + 1));
    }
};
LAMINA_PASS(Still, "still", Stage::after_lighting, "Averages the frames of --samples");

} // namespace
} // namespace lamina
