#include "transparency_glass.glsl"

out vec4 out_color;

void main() {
    out_color = vec4(radiance_with_behind(mesh_surface()), 1.0);
}
