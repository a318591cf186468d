#include <lamina/graph/view.hpp>

namespace lamina {

View::View(std::string view_name, ivec2 pixels, const mat4& view_matrix, const mat4& projection)
    : name(std::move(view_name)), size(pixels), view_from_world(view_matrix), clip_from_view(projection),
      area(0, 0, pixels) {
    const mat4 rows = transpose(clip_from_world()); // Gribb and Hartmann's planes
    planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]};
}

mat4 perspective(double fov_degrees, double aspect, double near_plane, double far_plane) {
    const double focal = 1 / std::tan(glm::radians(fov_degrees) / 2);
    const double slope = far_plane > 0 ? near_plane / (far_plane - near_plane) : 0;
    return dmat4({focal / aspect, 0, 0, 0}, {0, focal, 0, 0}, {0, 0, slope, -1}, {0, 0, near_plane * (1 + slope), 0});
}

mat4 orthographic(const Bounds& in_view_space) {
    const dvec3 scale = dvec3(2, 2, 1) / in_view_space.extent();
    const dvec3 offset = dvec3(-1, -1, 0) - in_view_space.low * scale;
    return dmat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {offset, 1});
}

} // namespace lamina
