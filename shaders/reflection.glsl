#include "common/environment_lookup.glsl"
#include "common/lobes.glsl"

void reflection(inout Ambient ambient, Surface surface) {
    vec3 middle = ggx_direction(surface.normal, direction_to_eye(surface.position), surface.roughness);
    ambient.specular = environment_along(middle, surface.roughness);
}
