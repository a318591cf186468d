#include "mesh.glsl"

void main() {
    cut_out(base_color_of(mesh_fragment()).a);
}
