// Draws the scene mirrored in the water's plane, without what lies below that. Each pixel of the water then finds its
// reflection at its own place in that picture, shifted by the slope of the waves.
#include <lamina/graph/pass.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina {
namespace {

constexpr float above_the_horizon = 0.08f; // radians that waves may shift a look-up

// Water shows only where the camera looks down, so the rows above that need no mirror image.
void trim_to_the_water(View& mirror, const View& camera) {
    if (camera.is_parallel()) return;
    const vec3 up = camera.view_from_world * vec4(0, 1, 0, 0);
    const vec2 half = camera.half_size_at(1);
    const float top = (above_the_horizon + up.z + std::abs(up.x) * half.x) / (up.y * half.y); // from -1 to 1
    if (!(up.y > 0) || top >= 1) return;
    if (top <= -1) return mirror.see_nothing();
    const mat4 rows = transpose(mirror.clip_from_world());
    mirror.planes.push_back(rows[3] * top - rows[1]);
    mirror.area.w = static_cast<int>(std::ceil((top + 1) / 2 * static_cast<float>(mirror.size.y)));
}

struct PlanarReflection : Pass {
    Param<int> divisor{this, "divisor", 2, {1, 4, 64}, "The picture's size is divided by this"};

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (!frame.water) return;
        const double level = frame.water->level - frame.origin.y;
        View view("mirror", Size::divided_by(divisor).in(frame.camera.size),
                  dmat4(frame.camera.view_from_world) * place({0, 2 * level, 0}, {1, -1, 1}),
                  frame.camera.clip_from_view);
        view.is_aside = true;
        view.clip(vec4(0, 1, 0, -level));
        level < 0 ? trim_to_the_water(view, frame.camera) : view.see_nothing();
        graph.add_view(view);
        graph.lit_scene(view).writes("mirror", Format::RGBA16F).with_depth().label("mirrored scene");
        graph.background(view).updates("mirror").label("mirrored sky");
        const auto lay_over = [](Step& step, Drawn drawn, gl::Blend blend, const char* label) {
            step.draws(drawn).tests_depth(gl::DepthTest::greater_or_equal).updates("mirror").blend(blend).label(label);
        };
        if (frame.features.transmission) {
            lay_over(graph.meshes(view, "planar_reflection_glass.frag"), Drawn::transmissive, gl::Blend::multiply,
                     "mirrored tint");
            lay_over(graph.lit_scene(view), Drawn::transmissive, gl::Blend::add, "mirrored glass");
        }
        if (frame.features.blending)
            lay_over(graph.lit_scene(view), Drawn::blended, gl::Blend::alpha, "mirrored blending");
    }
};
LAMINA_PASS(PlanarReflection, "planar_reflection", Stage::before_lighting,
            "The scene upside down, for the water to mirror");

} // namespace
} // namespace lamina
