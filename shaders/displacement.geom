// Only for the wireframe: tells each pixel where in its triangle it is.
#include "common/mesh_varyings.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
in MESH_VARYINGS corners[];
out MESH_VARYINGS mesh;

invariant gl_Position;

#define OWN(name) corners[i].name

void main() {
    for (int i = 0; i < 3; ++i) {
        HAND_ON(mesh, corners[0], OWN);
        mesh.spare = mat3(1.0)[i];
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}
