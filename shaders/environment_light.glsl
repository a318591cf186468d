#include "common/environment_lookup.glsl"

void environment_light(inout Ambient ambient, Surface surface) {
    ambient.diffuse = textureLod(environment_diffuse, surface.normal, 0.0).rgb * panorama_scale;
}
