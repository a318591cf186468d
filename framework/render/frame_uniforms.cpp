#include <lamina/render/frame_uniforms.hpp>

namespace lamina {

gl::Uniforms frame_uniforms(const Frame& frame, const View& view, ivec2 target_size) {
    const dmat4 world_from_view = inverse(dmat4(view.view_from_world));
    const dmat4 view_from_clip = inverse(dmat4(view.clip_from_view));

    const std::shared_ptr<const Panorama>& panorama = frame.panorama;
    std::vector<vec3> sun_directions;
    std::vector<vec3> sun_colors;
    for (const Sun& sun : frame.suns) {
        sun_directions.push_back(sun.to_light);
        sun_colors.push_back(sun.color);
    }
    // An unlit colour is meant for the screen, where it must stay visible among lights of 100,000 lux.
    const float unlit_exposure = std::max(frame.base_exposure, frame.for_display ? 0.25f : 0);
    return {{"view_from_world", view.view_from_world},
            {"clip_from_view", view.clip_from_view},
            {"clip_from_world", view.clip_from_world()},
            {"view_from_clip", mat4(view_from_clip)},
            {"world_from_clip", mat4(world_from_view * view_from_clip)},
            {"eye", vec4(world_from_view[view.is_parallel() ? 2 : 3])},
            {"depth_plane", view.depth_plane()},
            {"camera_depth_plane", frame.camera.depth_plane()},
            {"clip_plane", view.clip_plane.value_or(vec4(0, 0, 0, 1))},
            {"view_size", vec2(view.size)},
            {"target_size", vec2(target_size)},
            {"origin", vec3(coarse(frame.origin))},
            {"origin_rest", vec3(frame.origin - coarse(frame.origin))},
            {"time", static_cast<float>(frame.time_)},
            {"scene_size", frame.scene_size()},
            {"base_exposure", frame.base_exposure},
            {"unlit_exposure", unlit_exposure},
            {"background_is_alpha", frame.transparent},
            {"still_mip_bias", -std::min(std::log2(static_cast<float>(frame.sample.count)) / 2, 2.f)},
            {"still_fraction", frame.sample.count > 1 ? frame.sample.point().z : 0.75f},
            {"environment", frame.environment()},
            {"panorama_scale", frame.environment_scale * (frame.base_exposure * (panorama ? panorama->unit() : 1))},
            {"sun_directions", sun_directions},
            {"sun_colors", sun_colors},
            {"still_lamps", frame.still_lamps},
            {"lamp_count", count_of(frame.lamps)}};
}

} // namespace lamina
