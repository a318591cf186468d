#pragma once

#include <lamina/graph/frame.hpp>

namespace lamina {

// For each texel of the atlas. Light is irradiance times `base_exposure`.
struct BakedLight {
    std::vector<vec3> direct;  // from the lights that stand still
    std::vector<vec4> bounced; // after one bounce; and in alpha the share of the environment that is in view
    float base_exposure = 1;
};

// With `samples` rays a texel for the bounce, on all cores.
BakedLight bake_lightmap(const Frame& frame, int samples);

} // namespace lamina
