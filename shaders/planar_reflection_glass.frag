// The share of each colour that passes through glass, taken to be thin and clear. The picture is multiplied by it.
#include "common/mesh.glsl"

out vec4 out_color;

void main() {
    out_color = vec4(passing_through(mesh_surface()), 1.0);
}
