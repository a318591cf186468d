// The G-buffer's layout, both ways. Every scene has the first two targets, and the others only if it needs them.
//
//   gbuffer_albedo      RGBA8     albedo; metallic in steps of 1/254, or 255 for Phong
//   gbuffer_normal      RGBA8     the normal, folded onto an octahedron, in 12 + 12 bits; roughness
//   gbuffer_specular    RGBA8     Phong's ks; occlusion
//   gbuffer_emission    RGBA16F   emission; 1 where it includes baked light
//   gbuffer_dielectric  RGBA8     the dielectric's reflectance head-on; its specular weight
//
// Colours are stored as square roots, which spends the bits as well as sRGB does and is cheaper in software.
#include "depth.glsl"
#include "surface.glsl"

// Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors".
vec2 fold_lower_half(vec2 p) {
    return (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0)));
}

vec3 pack_normal(vec3 n) {
    vec2 p = n.xy / max(abs(n.x) + abs(n.y) + abs(n.z), 1e-9);
    ivec2 bits = ivec2((n.z < 0.0 ? fold_lower_half(p) : p) * 2047.0 + 2047.5);
    return vec3(bits >> 4, (bits.x & 15) << 4 | bits.y & 15) / 255.0;
}

vec3 unpack_normal(vec3 stored) {
    ivec3 bytes = ivec3(stored * 255.0 + 0.5);
    vec2 p = vec2(bytes.xy << 4 | ivec2(bytes.z >> 4, bytes.z & 15)) / 2047.0 - 1.0;
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(z < 0.0 ? fold_lower_half(p) : p, z));
}

vec4 pack_albedo(Surface surface) {
    return vec4(sqrt(max(surface.albedo, 0.0)), surface.phong ? 1.0 : saturate(surface.metallic) * (254.0 / 255.0));
}

uniform sampler2D depth;
uniform sampler2D gbuffer_albedo;
uniform sampler2D gbuffer_normal;
uniform sampler2D gbuffer_specular;
uniform sampler2D gbuffer_emission;
uniform sampler2D gbuffer_dielectric;

// Only where `depth` is above 0: elsewhere the G-buffer holds garbage.
Surface gbuffer_surface(ivec2 pixel) {
    vec4 albedo = texelFetch(gbuffer_albedo, pixel, 0);
    vec4 normal = texelFetch(gbuffer_normal, pixel, 0);
    Surface surface = grey_surface();
    surface.position = world_position((vec2(pixel) + 0.5) / view_size, texelFetch(depth, pixel, 0).r);
    surface.normal = unpack_normal(normal.xyz);
    surface.albedo = albedo.rgb * albedo.rgb;
    surface.phong = albedo.a > 254.5 / 255.0;
    surface.metallic = albedo.a * (255.0 / 254.0);
    surface.roughness = normal.a;
#ifdef HAS_GBUFFER_SPECULAR
    vec4 specular = texelFetch(gbuffer_specular, pixel, 0);
    surface.specular = specular.rgb * specular.rgb;
    surface.occlusion = specular.a;
#endif
#ifdef HAS_GBUFFER_EMISSION
    vec4 emission = texelFetch(gbuffer_emission, pixel, 0);
    surface.emission = emission.rgb;
    surface.baked = emission.a > 0.5;
#endif
#ifdef HAS_GBUFFER_DIELECTRIC
    vec4 dielectric = texelFetch(gbuffer_dielectric, pixel, 0);
    surface.reflectance = dielectric.rgb * dielectric.rgb;
    surface.specular_weight = dielectric.a;
#endif
    return surface;
}
