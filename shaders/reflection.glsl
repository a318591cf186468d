#include "common/environment_lookup.glsl"
#include "common/lobes.glsl"

// Past the last mip, it fades into the roughest lobe, which `environment` has given already.
void reflection(inout Ambient ambient, Surface surface) {
    vec3 middle = ggx_direction(surface.normal, direction_to_eye(surface.position), surface.roughness);
    float in_the_mips = saturate((1.0 - surface.roughness) / roughness_per_mip);
    ambient.specular = mix(ambient.specular, environment_along(middle, surface.roughness), in_the_mips);
}
