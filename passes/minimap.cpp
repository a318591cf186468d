// A game's map in the corner: the scene from straight above, in its plain colours, turned so that the camera looks up.
#include <lamina/graph/pass.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina {
namespace {

struct Minimap : Pass {
    Length range{this, "range", 0.5f, "From the camera to the map's rim"};
    Param<float> size{this, "size", 0.22f, {0.1f, 0.6f, 0.9f}, "Its width, as a share of the picture's shorter side"};

    Alignment alignment() const override { return Alignment::screen; }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        const View& camera = frame.camera;
        const auto shorter = static_cast<float>(std::min(camera.size.x, camera.size.y));
        const int width = std::max(static_cast<int>(size * shorter), 1);
        const vec3 to_scene = clamp(dvec3(0), frame.bounds.low, frame.bounds.high);
        const double reach = range.get(frame.scene_size() + 3 * std::hypot(to_scene.x, to_scene.z));
        const dvec3 heading = cross(dvec3(0, 1, 0), dvec3(transpose(camera.view_from_world)[0]));
        const Bounds bounds = frame.bounds.grown(0.01 * frame.scene_size());
        View view("map", ivec2(width), dmat4(transpose(looking_along({0, -1, 0}, heading))),
                  orthographic({{-reach, -reach, bounds.low.y}, {reach, reach, bounds.high.y}}));
        view.is_aside = true;
        if (frame.water) view.clip(vec4(0, 1, 0, frame.origin.y - frame.water->level));
        graph.add_view(view);
        graph.meshes(view, "minimap_ground.frag").writes("map", Format::RGBA8).with_depth().clear_color =
            frame.water ? vec4(0.16f, 0.33f, 0.44f, 1) : vec4(0.1f, 0.11f, 0.13f, 1);

        const ivec4 place(ivec2(static_cast<int>(0.035f * shorter)), view.size);
        Step& step = graph.fullscreen("minimap.frag").reads("map").updates("color").blend(gl::Blend::alpha);
        step.set("place", place).set("half_fov", camera.is_parallel() ? 0 : std::atan(camera.half_size_at(1).x));
        step.state.scissor = place;
    }
};
LAMINA_PASS(Minimap, "minimap", Stage::display, "A map in the corner, with the camera on it");

} // namespace
} // namespace lamina
