uniform float shadows_normal_bias;
uniform float shadows_reach;

float shadow_tap(sampler2DArrayShadow map, vec2 uv, float layer, float reference) {
    return texture(map, vec4(uv, layer, reference));
}

// The share of the light that reaches a point of the map.
float visibility(sampler2DArrayShadow map, float size, vec3 point, float layer) {
#if defined(SHADOWS_FILTER_SOFT) && !defined(VIEW_IS_ASIDE)
    // A box of 3x3 texels that slides smoothly touches four texels each way. Two bilinear taps cover four texels, if
    // each is placed and weighted so that its own two get their shares.
    vec2 corner = floor(point.xy * size - 0.5);
    vec2 f = point.xy * size - 0.5 - corner;
    vec2 low_weight = 2.0 - f;
    vec2 high_weight = 1.0 + f;
    vec2 low = (corner - 0.5 + 1.0 / low_weight) / size;
    vec2 high = (corner + 1.5 + f / high_weight) / size;
    return (low_weight.y * (low_weight.x * shadow_tap(map, low, layer, point.z) +
                            high_weight.x * shadow_tap(map, vec2(high.x, low.y), layer, point.z)) +
            high_weight.y * (low_weight.x * shadow_tap(map, vec2(low.x, high.y), layer, point.z) +
                             high_weight.x * shadow_tap(map, high, layer, point.z))) / 9.0;
#else
    return shadow_tap(map, point.xy, layer, point.z);
#endif
}

struct Cascade {
    vec4 scale;  // light space to the map; w is a texel's size
    vec4 offset; // w is the camera depth at which it starts
    float layer;
};

// By selects, since a varying index is slow on llvmpipe.
void take_if_reached(inout Cascade cascade, Cascade next, Surface surface) {
    bool reached = dot(camera_depth_plane, vec4(surface.position, 1.0)) >= next.offset.w;
    cascade.scale = reached ? next.scale : cascade.scale;
    cascade.offset = reached ? next.offset : cascade.offset;
    cascade.layer = reached ? next.layer : cascade.layer;
}

float visibility(sampler2DArrayShadow map, float size, Cascade cascade, mat3 axes, Surface surface) {
    vec3 lifted = surface.position + surface.normal * (shadows_normal_bias * cascade.scale.w);
    vec3 point = axes * lifted * cascade.scale.xyz + cascade.offset.xyz;
    float share = visibility(map, size, point, cascade.layer);
#ifdef VIEW_IS_ASIDE // it sees what the maps were not made for
    share = point == clamp(point, 0.0, 1.0) ? share : 1.0;
#endif
#ifdef SHADOWS_END
    share = mix(share, 1.0, smoothstep(0.85, 1.0, dot(camera_depth_plane, vec4(surface.position, 1.0)) / shadows_reach));
#endif
    return share;
}
