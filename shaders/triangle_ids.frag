#include "common/mesh.glsl"

out uint out_triangle_ids;

// Here each draw is an object of its own.
void main() {
    cut_holes();
    out_triangle_ids = uint(mesh.object + 1) << 7 | uint(gl_PrimitiveID);
}
