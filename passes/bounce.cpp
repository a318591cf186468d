// In a still, lights each surface by those around it. Rays are marched through the depth buffer into the picture so
// far, which gives each pixel the mean radiance of its surroundings. The next frame takes that for every direction in
// which `shadows` finds the environment blocked, so each frame adds a bounce.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

constexpr int least_rays = 256; // over a whole still

struct Bounce : Pass {
    Param<int> rays{this, "rays", 4, {1, 16, 256}, "Per half-size pixel and frame; a short still takes more"};

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (!graph.hooks_define("ENVIRONMENT_HAS_SHADOWS") || !graph.hooks_define("FRAMES_ARE_AVERAGED")) return;
        const ivec2 size = Size::half.in(frame.camera.size);
        graph.fullscreen("bounce_source.frag")
            .reads("color", "depth")
            .writes("bounce_source", {.format = Format::RGBA16F, .size = size, .levels = gl::mip_count(size)});
        graph.custom([](StepContext& context) { context.texture("bounce_source").generate_mips(); })
            .updates("bounce_source")
            .label("mips");
        graph.fullscreen("bounce_gather.frag")
            .reads("bounce_source", "depth")
            .reads_previous("bounce", 0)
            .writes("bounce", Format::RGBA32F, Size::half)
            .set("rays", std::max(rays.get(), std::min(least_rays / frame.sample.count, 32)))
            .set("frame_index", frame.sample.index);
        graph.hook(HookPoint::ambient, "bounce.glsl")
            .reads_previous("bounce", 0)
            .set("has_bounce", frame.sample.index > 0);
    }
};
LAMINA_PASS(Bounce, "bounce", Stage::after_lighting, "With --samples, lets surfaces light each other");

} // namespace
} // namespace lamina
