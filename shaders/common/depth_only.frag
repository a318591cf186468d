#include "mesh.glsl"

void main() {
#ifdef SURFACE_DISCARDS
    mesh_surface();
#else
    cut_out(base_color_of(mesh_fragment()).a);
#endif
}
