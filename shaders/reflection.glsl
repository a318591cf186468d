#include "common/environment_lookup.glsl"
#include "common/lobes.glsl"

// At a roughness of 1 the lobe is n.l / (n.l + n.v): between a cosine and, at a grazing angle, a plain hemisphere.
vec3 roughest_reflection(vec3 normal, vec3 to_eye) {
    vec4 around = textureLod(environment_diffuse, normal, 0.0);
    return around.rgb * mix(1.0, around.a, 0.24 / (0.26 + abs(dot(normal, to_eye))) + 0.03) * panorama_scale;
}

void reflection(inout Ambient ambient, Surface surface) {
    vec3 to_eye = direction_to_eye(surface.position);
    vec3 blurred = environment_along(ggx_direction(surface.normal, to_eye, surface.roughness), surface.roughness);
    float in_the_mips = saturate((1.0 - surface.roughness) / roughness_per_mip);
    ambient.specular = mix(roughest_reflection(surface.normal, to_eye), blurred, in_the_mips);
}
