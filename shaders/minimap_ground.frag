#include "common/mesh.glsl"

out vec4 out_map;

void main() {
    Surface surface = mesh_surface();
    float relief = 0.7 + 0.6 * dot(surface.normal, vec3(-0.5, 0.7, -0.5));
    out_map = vec4(sqrt(saturate(surface.albedo + surface.emission) * max(relief, 0.2) * 0.9 + 0.03), 1.0);
}
