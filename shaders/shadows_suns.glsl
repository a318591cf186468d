#include "shadows.glsl"

uniform sampler2DArrayShadow shadow_map;
uniform mat3 light_from_world[SHADOWED_SUNS];
uniform vec4 cascade_scales[SHADOWED_SUNS * CASCADES];  // light space to the map; w is a texel's size
uniform vec4 cascade_offsets[SHADOWED_SUNS * CASCADES]; // w is the camera depth at which the cascade starts
uniform int shadows_size;

void shadows_suns(inout Arrival light, Surface surface) {
    if (light.sun < 0 || light.sun >= SHADOWED_SUNS) return;
    int sun = clamp(light.sun, 0, SHADOWED_SUNS - 1);
    int first = sun * CASCADES;
    float camera_depth = dot(camera_depth_plane, vec4(surface.position, 1.0));
    float layer = float(first);
    vec4 scale = cascade_scales[first];
    vec4 offset = cascade_offsets[first];
    for (int cascade = 1; cascade < CASCADES; ++cascade) { // selects, since a varying index is slow on llvmpipe
        bool reached = camera_depth >= cascade_offsets[first + cascade].w;
        layer = reached ? float(first + cascade) : layer;
        scale = reached ? cascade_scales[first + cascade] : scale;
        offset = reached ? cascade_offsets[first + cascade] : offset;
    }
    vec3 lifted = surface.position + surface.normal * (shadows_normal_bias * scale.w);
    vec3 point = light_from_world[sun] * lifted * scale.xyz + offset.xyz;
    light.illuminance *= visibility(shadow_map, float(shadows_size), point, layer);
}
