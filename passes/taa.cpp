// Temporal anti-aliasing: each frame is drawn from another point within the pixel, and blended into the frames before
// it. Motion vectors say where each pixel was. Its old colour is clamped to those now around it, and dropped if what
// was there moved differently, so nothing leaves a trail (Karis, "High Quality Temporal Supersampling", 2014).
#include <lamina/graph/pass.hpp>

#include <algorithm>
#include <array>

namespace lamina {
namespace {

// The standard positions of eight samples, in sixteenths of a pixel from its middle.
constexpr auto pattern = std::to_array<ivec2>({{1, -3}, {-5, 5}, {5, 1}, {-3, -5}, {3, 7}, {-7, -1}, {7, -7}, {-1, 3}});

// Where each object was on the screen, as four texels: a matrix from its place in the world now.
void upload_pasts(StepContext& context, const Frame& frame) {
    std::vector<mat4> matrices(frame.scene.objects.size());
    for (size_t index = 0; const Object& object : frame.scene.objects) {
        const size_t number = index++;
        if (object.mount) matrices[number] = frame.past_clip_from_world(number);
    }
    context.buffer("past_places").replace(matrices);
}

void list_moving(StepContext& context, const Frame& frame, bool is_culled) {
    DrawList draws = is_culled ? context.draw_list("draws") : frame.all_draws(frame.camera);
    std::erase_if(draws, [&](const Draw& draw) { return !frame.scene.objects[draw.object].mount; });
    context.draw_list("moving") = std::move(draws);
}

void record_motion(Graph& graph) {
    const Frame& frame = graph.frame;
    graph.fullscreen("taa_motion.frag")
        .reads_or("depth", vec4(0))
        .writes("motion", Format::RG16F)
        .set("past_clip_from_world", frame.past_clip_from_world(std::nullopt))
        .set("jitter", frame.jitter())
        .layout.history_frames = 1;
    if (frame.scene.rigs.empty()) return;
    graph.cpu([&frame](StepContext& context) { list_moving(context, frame, context.has("draws")); })
        .reads_optional("draws")
        .writes_draw_list("moving")
        .label("moving objects");
    graph.cpu([&frame](StepContext& context) { upload_pasts(context, frame); })
        .writes_buffer("past_places")
        .label("past places");
    Step& objects = graph.meshes(frame.camera, "taa_objects.frag").from_list("moving").reads("past_places");
    objects.tests_depth(gl::DepthTest::equal).updates("motion").set("jitter", frame.jitter());
}

struct Taa : Pass {
    Param<float> share{this, "share", 0.15f, {0.05f, 1, 1}, "Of the newest frame in the result"};
    Choice filter{
        this, "filter", {"sharp", "bilinear"}, "How a moving picture's past is read: in five taps, or in one"};

    void adjust(Frame& frame) override {
        if (frame.sample.count > 1 || !frame.for_display) return;
        frame.shift_camera(vec2(pattern[static_cast<size_t>(frame.number) % pattern.size()]) / 16.f);
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (frame.sample.count > 1) return; // a still's edges are smooth already
        record_motion(graph);
        // The first frames are averaged evenly. After so many, what came before them weighs little.
        const int frames = std::min(static_cast<int>(std::ceil(1.8f / std::max(share.get(), 0.01f))), 64);
        graph.fullscreen("taa.frag")
            .reads("color", "motion")
            .reads_previous("history", frames)
            .reads_previous("motion")
            .writes("history", Format::RGBA16F)
            .writes("color")
            .set("share", std::max(share.get(), 1 / static_cast<float>(frame.past.frames + 1)));
    }
};
LAMINA_PASS(Taa, "taa", Stage::display, "Smooths edges and shimmer by blending frames");

} // namespace
} // namespace lamina
