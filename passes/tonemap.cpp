// Squeezes radiance into what a screen can show, and encodes it as sRGB.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Tonemap : Pass {
    Choice curve{this, "operator", {"neutral", "aces", "agx", "none"}, "The tone curve"};

    void record(Graph& graph) override {
        graph.fullscreen("tonemap.frag")
            .reads("color")
            .reads_optional("bloom")
            .reads_optional("exposure")
            .writes("color", Format::RGBA8);
    }
};
LAMINA_PASS(Tonemap, "tonemap", Stage::tone_mapping, "Maps radiance to the screen's range");

} // namespace
} // namespace lamina
