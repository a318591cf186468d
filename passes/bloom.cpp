// Scatters a share of all light widely, as a lens does: down a pyramid of halvings, and up again blending the levels.
// There is no threshold, so energy is kept. After Jimenez, "Next Generation Post Processing in Call of Duty", 2014.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Bloom : Pass {
    Param<float> strength{this, "strength", 0.04f, {0, 0.5f, 1}, "The share of light that is scattered"};
    Param<float> spread{this, "spread", 0.6f, {0, 1, 1}, "How much of it goes on to each wider level"};

    void record(Graph& graph) override {
        // The pyramid starts at a quarter of the size, and ends when it is about ten pixels high.
        const int levels = std::max(gl::mip_count(ivec2(graph.frame.camera.size.y)) - 5, 2);
        const auto down = [](int level) { return "bloom_down" + std::to_string(level); };
        const auto size = [](int level) { return Size::divided_by(4 << level); };
        for (int level = 0; level < levels; ++level) {
            graph.fullscreen("bloom_down.frag")
                .reads_as("source", level == 0 ? "color" : down(level - 1))
                .writes(down(level), Format::RGBA16F, size(level));
        }
        for (int level = levels - 2; level >= 0; --level) {
            graph.fullscreen("bloom_up.frag")
                .reads_as("level", down(level))
                .reads_as("wider", level == levels - 2 ? down(level + 1) : "bloom")
                .writes("bloom", Format::RGBA16F, size(level))
                .set("share", level == 0 ? strength.get() : 1.f);
        }
    }
};
LAMINA_PASS(Bloom, "bloom", Stage::camera_effects, "Lets bright light glow");

} // namespace
} // namespace lamina
