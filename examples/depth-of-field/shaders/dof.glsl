#include "depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
uniform vec2 focus;
uniform float aperture;

// The radius of a point's circle of confusion, in picture heights, as a thin lens makes it. Negative before the focus.
float confusion(vec2 at) {
    return aperture * max(1.0 - depth_at(depth, focus) / depth_at(depth, at), -1.0);
}
