// Darkens creases: the cosine-weighted share of a hemisphere around each pixel that lies behind the depth buffer.
// It is sampled at half size, then blurred and enlarged without crossing edges.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Ssao : Pass {
    Length radius{this, "radius", 0.02f, "How far away things still occlude"};
    Param<float> strength{this, "strength", 1, {0, 4, 100}, "The power that openness is raised to"};
    Param<int> samples{this, "samples", 8, {2, 32, 256}, "Per half-size pixel; the blur combines 16 of those"};

    void record(Graph& graph) override {
        graph.fullscreen("ssao.frag")
            .reads("depth")
            .writes("ao_noisy", Format::R32UI, Size::half)
            .define("SAMPLES", samples);
        graph.fullscreen("ssao_blur.frag").reads("ao_noisy").writes("ao_half", Format::R32UI, Size::half);
        graph.fullscreen("ssao_upsample.frag").reads("ao_half", "depth").writes("ao", Format::R8);
    }
};
LAMINA_PASS(Ssao, "ssao", Stage::before_lighting, "Darkens the environment's light in creases");

} // namespace
} // namespace lamina
