// Meters the picture and finds the factor that brings its mean into the middle tones. Tone mapping applies it.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Exposure : Pass {
    Param<float> compensation{this, "compensation", 0, {-4, 4, 40}, "Stops added to what was metered"};
    Param<float> adaptation{
        this, "adaptation", 0.5f, {0, 1, 1}, "1 corrects every view fully; less keeps dark ones dark"};

    void record(Graph& graph) override {
        graph.compute("exposure.comp", ivec3(1))
            .reads("color")
            .reads_or("depth", vec4(0))
            .writes_buffer("exposure", Format::R32F, sizeof(float));
    }
};
LAMINA_PASS(Exposure, "exposure", Stage::camera_effects, "Brightens or darkens the picture to suit the view");

} // namespace
} // namespace lamina
