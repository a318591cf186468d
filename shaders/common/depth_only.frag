#include "mesh.glsl"

void main() {
    cut_out(base_color_of(mesh_material(), mesh_fragment()).a);
}
