#include "common/mesh_varyings.glsl"
#include "common/view.glsl"

layout(vertices = 3) out;
in MESH_VARYINGS corners[];
out MESH_VARYINGS handed[];

uniform float displacement_pixels_per_edge;
uniform float camera_pixels_per_unit; // at a distance of 1
uniform bool camera_is_parallel;
uniform vec4 camera_sides[4]; // planes with unit normals

// By the edge's length on the camera's screen. One that points at the eye still needs some levels for its outline, and
// one beside the picture some for its shadow.
float level_of(vec3 a, vec3 b) {
    precise vec3 middle = 0.5 * (a + b); // the camera is the origin
    precise vec3 sight = camera_is_parallel ? camera_depth_plane.xyz : middle;
    precise float away = max(length(sight), 1e-20);
    precise float across = max(length(cross(a - b, sight / away)), 0.4 * distance(a, b));
    float outside = 0.0;
    for (int side = 0; side < 4; ++side)
        outside = max(outside, -dot(camera_sides[side], vec4(middle, 1.0)) - distance(a, b) - abs(corners[0].relief.x));
    float detail = mix(1.0, 0.25, min(outside / max(distance(a, b), 1e-20), 1.0));
    return clamp(detail * across / away * camera_pixels_per_unit / displacement_pixels_per_edge, 1.0, 64.0);
}

// Whether the patch, flat and fully raised, lies beyond one side of this view.
bool is_out_of_view() {
    vec4 inside = vec4(-1.0);
    for (int i = 0; i < 6; ++i) {
        vec3 lift = corners[i / 2].normal * corners[0].relief.x * float(i % 2) * 1.5; // with room for curved patches
        vec4 clip = clip_from_world * vec4(corners[i / 2].position + lift, 1.0);
        inside = max(inside, clip.w * 1.1 + vec4(clip.xy, -clip.xy));
    }
    return any(lessThan(inside, vec4(0.0)));
}

#define OWN(name) corners[gl_InvocationID].name

void main() {
    HAND_ON(handed[gl_InvocationID], corners[0], OWN);
    vec3 levels = vec3(level_of(corners[1].position, corners[2].position),
                       level_of(corners[2].position, corners[0].position),
                       level_of(corners[0].position, corners[1].position));
    if (is_out_of_view()) levels = vec3(0.0);
    gl_TessLevelOuter[0] = levels.x;
    gl_TessLevelOuter[1] = levels.y;
    gl_TessLevelOuter[2] = levels.z;
    gl_TessLevelInner[0] = (levels.x + levels.y + levels.z) / 3.0;
}
