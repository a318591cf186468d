#pragma once

#include <lamina/scene/mount.hpp>

#include <optional>
#include <string>

namespace lamina {

struct Camera {
    std::string name;
    dvec3 eye{0, 0, 1};
    dvec3 target{0};
    dvec3 up{0, 1, 0};
    double fov = 45;                // vertical, in degrees
    double orthographic_height = 0; // above 0, the projection is parallel and `fov` is unused
    double near_plane = 0;          // 0 fits the scene
    double far_plane = 0;           // 0 clips nothing
    std::optional<Mount> mount;
};

} // namespace lamina
