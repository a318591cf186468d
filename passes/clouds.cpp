// A layer of cloud that drifts with the wind, drawn into the background of every view. Noise gives its thickness, and
// the same noise a little towards the sun says how much cloud the light has come through.
#include <lamina/gl/draw.hpp>
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

constexpr ivec2 map_size(256);
constexpr double map_width_in_heights = 5;

struct CloudLayer : Pass {
    Override cover{this, "cover", {0, 1, 1}, "About the share of the sky. Setting this gives any scene clouds"};

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (!frame.scene.clouds && !cover.is_set()) return;
        Clouds clouds = frame.scene.clouds.value_or(Clouds{});
        cover.apply_to(clouds.cover);
        const auto draw_with_mips = [](StepContext& context) {
            gl::draw(context.program(), gl::VertexArray(), 3);
            context.texture("cloud_noise").generate_mips();
        };
        graph.custom(draw_with_mips, {"common/fullscreen.vert", "clouds_noise.frag"})
            .writes("cloud_noise", {.format = Format::R16, .size = map_size, .levels = gl::mip_count(map_size)})
            .kept();

        const dvec2 blown =
            dvec2(frame.origin.x, frame.origin.z) - dvec2(clouds.wind) * (clouds.wind == vec2(0) ? 0 : frame.time());
        const Sun sun = frame.suns.empty() ? Sun{{0, 1, 0}, vec3(0)} : frame.suns.front();
        graph.hook(HookPoint::background, "clouds.glsl")
            .reads_repeating("cloud_noise")
            .set("clouds_origin", vec2(fract(blown / (map_width_in_heights * clouds.height))))
            .set("clouds_scale", static_cast<float>(1 / map_width_in_heights))
            .set("clouds_cover", clouds.cover)
            .set("clouds_to_light", sun.to_light)
            .set("clouds_light", sun.color);
    }
};
LAMINA_PASS(CloudLayer, "clouds", Stage::before_lighting, "A drifting layer of cloud, lit by the sun");

} // namespace
} // namespace lamina
