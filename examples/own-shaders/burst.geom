// Pushes each triangle out along its own normal.
#include "math.glsl"
#include "mesh_varyings.glsl"
#include "view.glsl"

uniform float push = 0.12; //@ 0..0.5 How far
//@ reach 0.5

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
in MESH_VARYINGS corners[];
out MESH_VARYINGS mesh;

#define OF_CORNER(name) corners[corner].name

void main() {
    vec3 outwards = unit(corners[0].normal + corners[1].normal + corners[2].normal);
    for (int corner = 0; corner < 3; ++corner) {
        HAND_ON(mesh, corners[0], OF_CORNER);
        mesh.position += push * outwards;
        gl_Position = clip_from_world * vec4(mesh.position, 1.0);
        EmitVertex();
    }
}
