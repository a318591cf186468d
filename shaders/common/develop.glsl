// The way from radiance to the screen, around a tone curve. Bloom and exposure are applied here and not in their own
// passes, which saves two trips over every pixel.
#include "math.glsl"
#include "view.glsl"

uniform sampler2D color;
uniform sampler2D bloom; // the scattered light, and in alpha the share that was scattered
#ifdef HAS_EXPOSURE
layout(std140) uniform exposure {
    float exposure_factor;
};
#endif

// With straight alpha, since a tone curve is for the colour of a thing, whatever share of a pixel it covers.
vec4 exposed_color(vec2 uv) {
    vec4 texel = textureLod(color, uv, 0.0);
    float alpha = background_is_alpha ? saturate(texel.a) : 1.0;
    vec3 light = texel.rgb / max(alpha, 1e-4);
#ifdef HAS_BLOOM
    vec4 scattered = textureLod(bloom, uv, 0.0);
    light = light * (1.0 - scattered.a) + scattered.rgb;
#endif
#ifdef HAS_EXPOSURE
    light *= exposure_factor;
#endif
    return vec4(alpha > 0.0 ? clamp(light, 0.0, largest_half) : vec3(0.0), alpha);
}

// With a dither of under half a level, which hides bands and moves no value that 8 bits hold exactly.
vec4 for_display(vec4 linear) {
    float dither = (float(bayer_index(ivec2(gl_FragCoord.xy))) - 7.5) / (16.0 * 255.0);
    return vec4(encode_srgb(linear.rgb) + dither, linear.a);
}
