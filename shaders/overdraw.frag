#include "common/mesh.glsl"

out vec4 out_overdraw;

void main() {
    mesh_surface(); // cuts the holes
    out_overdraw = vec4(1.0);
}
