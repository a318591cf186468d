// One of the resources `normal`, `albedo` and `material`, whichever the step writes.
#include "common/gbuffer.glsl"

out vec4 unpacked;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = gbuffer_surface(pixel);
#if defined(OUT_NORMAL)
    unpacked = vec4(surface.normal, 1.0);
#elif defined(OUT_ALBEDO)
    unpacked = vec4(surface.albedo, 1.0);
#else
    float shine = surface.phong ? largest(surface.specular) : surface.metallic;
    unpacked = vec4(shine, surface.roughness, surface.phong, 1.0);
#endif
    if (texelFetch(depth, pixel, 0).r == 0.0) unpacked = vec4(0.0);
}
