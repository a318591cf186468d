#include "lighting.glsl"
#include "mesh.glsl"

out vec4 out_color;

void main() {
    Surface surface = mesh_surface();
#ifdef MATERIAL_UNLIT
    vec3 radiance = surface.emission;
    RUN_RADIANCE_HOOKS
    out_color = vec4(radiance, 1.0);
#else
    out_color = vec4(radiance_of(surface), 1.0);
#endif
#ifdef MATERIAL_BLEND
    out_color.a = surface.alpha;
#endif
}
