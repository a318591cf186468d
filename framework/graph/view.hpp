#pragma once

#include <lamina/scene/bounds.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lamina {

// A place that the scene is drawn from: the camera, a shadow cascade, a mirror.
//
// Here and in shaders, "world" means the scene's axes with the origin moved to the camera's eye, so that floats
// stay precise however far out the scene lies. Depth is reversed: 1 at the near plane, 0 at the far one.
struct View {
    View() = default;
    View(std::string view_name, ivec2 pixels, const mat4& view_matrix, const mat4& projection);

    std::string name;
    ivec2 size{1};
    mat4 view_from_world{1};
    mat4 clip_from_view{1};
    std::vector<vec4> planes;   // nothing matters where dot(plane, (p, 1)) < 0; at first the frustum's
    ivec4 area{0};              // x, y, width and height of the pixels that matter; at first all
    int samples = 1;            // of the targets that steps in this view create
    bool casts_shadows = false; // both sides of a face count, and what is nearer than the near plane lands on it

    bool is_aside = false;    // a reflection or a map, which is seen small or bent, and makes do with less
    bool has_stencil = false; // in its `depth`
    std::optional<vec4> clip_plane;

    // Cuts off all that lies where dot(plane, (p, 1)) < 0.
    void clip(vec4 plane) { clip_plane = planes.emplace_back(plane); }

    void see_nothing() {
        planes = {{0, 0, 0, -1}};
        area = ivec4(0);
    }

    mat4 clip_from_world() const { return clip_from_view * view_from_world; }
    bool is_parallel() const { return clip_from_view[2][3] == 0; }
    bool is_mirrored() const { return determinant(mat3(view_from_world)) < 0; }

    // dot(depth_plane(), (p, 1)) is how far p lies in front of the eye.
    vec4 depth_plane() const { return -transpose(view_from_world)[2]; }

    // Half the width and height of the frustum at that depth.
    vec2 half_size_at(float depth) const {
        return (is_parallel() ? 1 : depth) / vec2(clip_from_view[0][0], clip_from_view[1][1]);
    }

    // The name of this view's own `resource`: "ao" for the camera, "ao@mirror" for a view called mirror.
    std::string own(const std::string& resource) const { return name == "camera" ? resource : resource + "@" + name; }
};

// Projections for reversed depth. A perspective's far plane may be 0, which means none.
mat4 perspective(double fov_degrees, double aspect, double near_plane, double far_plane);
mat4 orthographic(const Bounds& in_view_space);

} // namespace lamina
