// A bicubic patch: each row is a curve in u, and their four points are the control points of a curve in v.
layout(quads, equal_spacing, ccw) in;

#include "bezier.glsl"

uniform mat4 clip_from_world;

out vec3 position;
out vec3 normal;
out vec2 uv;

vec3 weighted(vec4 in_u, vec4 in_v) {
    return mat4x3(along_row(0, in_u), along_row(1, in_u), along_row(2, in_u), along_row(3, in_u)) * in_v;
}

void main() {
    uv = gl_TessCoord.xy;
    position = weighted(bernstein(uv.x), bernstein(uv.y));
    normal = cross(weighted(bernstein_slope(uv.x), bernstein(uv.y)), weighted(bernstein(uv.x), bernstein_slope(uv.y)));
    gl_Position = clip_from_world * vec4(position, 1.0);
}
