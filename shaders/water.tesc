#include "water.glsl"

layout(vertices = 1) out;
uniform int tessellation;
in vec2 corner[];
out vec2 patch_corner[];

// Whether all corners of a box around the patch are beyond one side of the picture.
bool is_out_of_sight() {
    vec4 beyond = vec4(1.0);
    for (int i = 0; i < 8; ++i) {
        vec3 point = on_disc(corner[0] + vec2(i & 1, (i >> 1) & 1));
        point.xz *= (i & 2) != 0 ? 1.05 : 1.0; // its outer edge bulges
        point.y += (i & 4) != 0 ? wave_height : -wave_height;
        vec4 clip = clip_from_world * vec4(point, 1.0);
        beyond *= step(clip.w, vec4(clip.xy, -clip.xy));
    }
    return beyond != vec4(0.0);
}

void main() {
    patch_corner[gl_InvocationID] = corner[0];
    float outwards = is_out_of_sight() ? 0.0 : float(tessellation);
    gl_TessLevelOuter[0] = gl_TessLevelOuter[2] = gl_TessLevelInner[1] = outwards;
    gl_TessLevelOuter[1] = gl_TessLevelOuter[3] = gl_TessLevelInner[0] = outwards;
}
