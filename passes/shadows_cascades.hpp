#pragma once

#include <lamina/graph/frame.hpp>

namespace lamina {

struct Cascade {
    View view;     // without a name
    Bounds window; // what the map covers, in the view's space
    double start;  // the camera depth from which it is used
};

// `count` maps of `size` texels a side for one sun, over what the camera sees of `bounds`.
std::vector<Cascade> fit_cascades(const Frame& frame, const Bounds& bounds, const Sun& sun, dvec2 ends, int count,
                                  int size);

// The camera depths at which the first cascade and the last end, for shadows all over the scene.
dvec2 cascade_ends(const Frame& frame, int count);

} // namespace lamina
