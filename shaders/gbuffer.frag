#include "common/gbuffer.glsl"
#include "common/mesh.glsl"

out vec4 out_gbuffer_albedo;
out vec4 out_gbuffer_normal;
#ifdef OUT_GBUFFER_SPECULAR
out vec4 out_gbuffer_specular;
#endif
#ifdef OUT_GBUFFER_EMISSION
out vec4 out_gbuffer_emission;
#endif
#ifdef OUT_GBUFFER_DIELECTRIC
out vec4 out_gbuffer_dielectric;
#endif

void main() {
    Surface surface = mesh_surface();
    out_gbuffer_albedo = pack_albedo(surface);
    out_gbuffer_normal = vec4(pack_normal(surface.normal), surface.roughness);
#ifdef OUT_GBUFFER_SPECULAR
    out_gbuffer_specular = vec4(sqrt(max(surface.specular, 0.0)), surface.occlusion);
#endif
#ifdef OUT_GBUFFER_EMISSION
    out_gbuffer_emission = vec4(min(surface.emission, largest_half), surface.baked);
#endif
#ifdef OUT_GBUFFER_DIELECTRIC
    out_gbuffer_dielectric = vec4(sqrt(max(surface.reflectance, 0.0)), surface.specular_weight);
#endif
}
