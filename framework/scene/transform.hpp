#pragma once

#include <lamina/base/math.hpp>

namespace lamina {

// Scales, then turns about `axis`, then moves to `position`.
dmat4 place(dvec3 position, dvec3 scale = dvec3(1), double degrees = 0, dvec3 axis = {0, 1, 0});

// Columns right, up and back of something that looks along `forward`, which may be parallel to `up`.
dmat3 looking_along(dvec3 forward, dvec3 up = {0, 1, 0});

dvec3 turned(dvec3 vector, double radians, dvec3 axis);

} // namespace lamina
