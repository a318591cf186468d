#pragma once

#include <lamina/scene/panorama.hpp>

namespace lamina {

// A piece of the environment, small enough to cast the shadow of a sun.
struct Patch {
    vec3 direction{0};
    vec3 illuminance{0}; // on a surface that faces it
    float solid_angle = 0;
};

// Cuts the whole sphere into patches, which are smaller where it is bright. Neighbours in the list are neighbours on
// the sphere. Without a panorama, the radiance is 1 everywhere.
std::vector<Patch> patches_of(const Panorama* panorama, size_t count);

inline constexpr int cone_map_width = 256;

// A panorama of the patches' light, in `unit`, inside a narrow cone (red) and a wide one (green) around each direction.
FloatImage sums_in_cones(const std::vector<Patch>& patches, float unit);

} // namespace lamina
