// The way from radiance to the screen, around a tone curve. Bloom and exposure are applied here and not in their own
// passes, which saves two trips over every pixel.
#include "math.glsl"

uniform sampler2D color;
uniform sampler2D bloom; // the scattered light, and in alpha the share that was scattered
#ifdef HAS_EXPOSURE
layout(std140) uniform exposure {
    float exposure_factor;
};
#endif

vec3 exposed_color(vec2 uv) {
    vec3 light = textureLod(color, uv, 0.0).rgb;
#ifdef HAS_BLOOM
    vec4 scattered = textureLod(bloom, uv, 0.0);
    light = light * (1.0 - scattered.a) + scattered.rgb;
#endif
#ifdef HAS_EXPOSURE
    light *= exposure_factor;
#endif
    return clamp(light, 0.0, largest_half);
}

// With a dither of under half a level, which hides bands and moves no value that 8 bits hold exactly.
vec4 for_display(vec3 linear) {
    return vec4(encode_srgb(linear) + (float(bayer_index(ivec2(gl_FragCoord.xy))) - 7.5) / (16.0 * 255.0), 1.0);
}
