// Meters the picture and finds the factor that brings its mean into the middle tones. Tone mapping applies it.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Exposure : Pass {
    Param<float> compensation{this, "compensation", 0, {-4, 4, 40}, "Stops added to what was metered"};
    Param<float> adaptation{
        this, "adaptation", 0.5f, {0, 1, 1}, "1 corrects every view fully; less keeps dark ones dark"};

    Param<float> speed{
        this, "speed", 0, {0, 10}, "How fast it follows a change in the window, per second; 0 is at once"};

    void record(Graph& graph) override {
        Step& step = graph.compute("exposure.comp", ivec3(1))
                         .reads("color")
                         .reads_or("depth", vec4(0))
                         .writes_buffer("exposure", Format::R32F, sizeof(float));
        if (speed == 0) return;
        const double elapsed = graph.frame.elapsed();
        step.reads_previous("adapted", 0).writes("adapted", Format::RG32F, Size::of({1, 1}));
        step.set("memory", static_cast<float>(elapsed > 0 ? std::exp(-speed * elapsed) : 0));
    }
};
LAMINA_PASS(Exposure, "exposure", Stage::camera_effects, "Brightens or darkens the picture to suit the view");

} // namespace
} // namespace lamina
