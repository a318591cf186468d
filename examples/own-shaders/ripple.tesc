#include "mesh_varyings.glsl"

uniform int level = 3; //@ 1..8 Pieces along each edge

layout(vertices = 3) out;
in MESH_VARYINGS corners[];
out MESH_VARYINGS patch_corners[];

#define OF_CORNER(name) corners[gl_InvocationID].name

void main() {
    HAND_ON(patch_corners[gl_InvocationID], corners[gl_InvocationID], OF_CORNER);
    gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = float(level);
}
