#include "shadows.glsl"

uniform sampler2DArrayShadow shadow_map;
uniform mat3 light_from_world[SHADOWED_SUNS];
uniform vec4 cascade_scales[SHADOWED_SUNS * CASCADES];
uniform vec4 cascade_offsets[SHADOWED_SUNS * CASCADES];
uniform int shadows_size;

void shadows_suns(inout Arrival light, Surface surface) {
    if (light.sun < 0 || light.sun >= SHADOWED_SUNS) return;
    int sun = clamp(light.sun, 0, SHADOWED_SUNS - 1);
    Cascade cascade = Cascade(cascade_scales[sun * CASCADES], cascade_offsets[sun * CASCADES], float(sun * CASCADES));
    for (int i = sun * CASCADES + 1; i < (sun + 1) * CASCADES; ++i)
        take_if_reached(cascade, Cascade(cascade_scales[i], cascade_offsets[i], float(i)), surface);
    light.illuminance *= visibility(shadow_map, float(shadows_size), cascade, light_from_world[sun], surface);
}
