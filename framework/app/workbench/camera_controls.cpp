#include <lamina/app/workbench/camera_controls.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr dvec3 up(0, 1, 0);
constexpr double radians_per_drag = 3; // across the window's height
constexpr double radians_per_second = 1.2;
constexpr double scenes_per_second = 0.12;
constexpr double sprint = 4;
constexpr double steepest = 1.55; // radians; short of the pole, where left and right would swap

// Turns right by `angles.x` and down by `angles.y`.
dvec3 turn(dvec3 ahead, dvec2 angles) {
    if (angles == dvec2(0)) return ahead;
    const double pitch = std::asin(std::clamp(normalize(ahead).y, -1.0, 1.0));
    const double raise = std::clamp(pitch - angles.y, -steepest, steepest) - pitch;
    return turned(turned(ahead, raise, looking_along(ahead)[0]), -angles.x, up);
}

} // namespace

void steer(Camera& camera, const Input& input, double seconds, double scene_size) {
    const auto axis = [&](int less, int more) {
        return double(input.held.count(more)) - double(input.held.count(less));
    };
    const dvec3 fly(axis('A', 'D'), axis('Q', 'E'), axis('W', 'S'));
    const dvec2 look = dvec2(input.right_drag) * radians_per_drag / 2.0 +
                       dvec2(axis(key_left, key_right), axis(key_up, key_down)) * radians_per_second * seconds;
    const dvec2 orbit = dvec2(input.left_drag) * radians_per_drag;
    const dvec2 pan = input.middle_drag;
    if (fly == dvec3(0) && look == dvec2(0) && orbit == dvec2(0) && pan == dvec2(0) && input.scroll == 0) return;

    const double zoom = std::pow(0.88, input.scroll);
    dvec3 ahead = turn(camera.target - camera.eye, orbit);
    if (zoom > 1 ? length(ahead) < 1e3 * scene_size : length(ahead) > 1e-4 * scene_size) {
        ahead *= zoom;
        camera.orthographic_height *= zoom;
    }
    camera.eye = camera.target - ahead;

    ahead = turn(ahead, look);
    const dmat3 axes = looking_along(ahead);
    const double speed = scenes_per_second * scene_size * (input.held.contains(key_shift) ? sprint : 1);
    const double view_height = 2 * length(ahead) * std::tan(glm::radians(camera.fov) / 2);
    camera.eye += dmat3(axes[0], up, axes[2]) * fly * speed * seconds + axes * dvec3(-pan.x, pan.y, 0) * view_height;
    camera.target = camera.eye + ahead;

    // A file's tilt and planes were meant for its own view.
    camera.up = up;
    camera.near_plane = camera.far_plane = 0;
}

} // namespace lamina
