// The share of each colour that passes through glass, taken to be thin and clear. The picture is multiplied by it.
#include "common/mesh.glsl"

out vec4 out_color;

void main() {
    Surface surface = mesh_surface();
    out_color = vec4(surface.albedo * surface.transmittance * surface.transmission * (1.0 - surface.metallic), 1.0);
}
