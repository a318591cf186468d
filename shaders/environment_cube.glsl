#include "common/math.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The point of the cube from -1 to 1 at `texel` (x, y, face) of a map `size` wide: table 8.19 of OpenGL 4.5.
vec3 cube_point(vec3 texel, int size) {
    vec2 p = texel.xy / float(size) * 2.0 - 1.0;
    int face = int(texel.z);
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2) return vec3(side, -p.y, -side * p.x);
    return face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

vec3 own_texel() {
    return vec3(gl_GlobalInvocationID) + 0.5;
}
