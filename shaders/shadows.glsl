uniform sampler2DArrayShadow shadow_map;
uniform mat3 light_from_world[SUN_COUNT];
uniform vec4 cascade_scales[SUN_COUNT * CASCADES];  // light space to the map; w is a texel's size in the world
uniform vec4 cascade_offsets[SUN_COUNT * CASCADES]; // w is the camera depth at which the cascade starts
uniform int shadows_size;
uniform float shadows_normal_bias;

float shadow_tap(vec2 texel, float layer, float reference) {
    return texture(shadow_map, vec4(texel / float(shadows_size), layer, reference));
}

// The share of the light that reaches a point of the map.
float visibility(vec3 point, float layer) {
    vec2 texel = point.xy * float(shadows_size);
#ifdef SHADOWS_FILTER_SOFT
    // A box of 3x3 texels that slides smoothly touches four texels each way. Two bilinear taps cover four texels, if
    // each is placed and weighted so that its own two get their shares.
    vec2 corner = floor(texel - 0.5);
    vec2 f = texel - 0.5 - corner;
    vec2 low_weight = 2.0 - f;
    vec2 high_weight = 1.0 + f;
    vec2 low = corner - 0.5 + 1.0 / low_weight;
    vec2 high = corner + 1.5 + f / high_weight;
    return (low_weight.y * (low_weight.x * shadow_tap(low, layer, point.z) +
                            high_weight.x * shadow_tap(vec2(high.x, low.y), layer, point.z)) +
            high_weight.y * (low_weight.x * shadow_tap(vec2(low.x, high.y), layer, point.z) +
                             high_weight.x * shadow_tap(high, layer, point.z))) / 9.0;
#else
    return shadow_tap(texel, layer, point.z);
#endif
}

void shadows(inout Arrival light, Surface surface) {
    if (light.sun < 0) return;
    int first = light.sun * CASCADES;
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
    vec3 point = light_from_world[light.sun] * lifted * scale.xyz + offset.xyz;
    light.illuminance *= visibility(point, layer);
}
