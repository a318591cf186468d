// A pixel's nearest blended fragments, sorted. Each is one word: 24 bits of its depth, and then its alpha.
#include "common/math.glsl"

uniform sampler2D glass_depth;

const float least_alpha = 0.5 / 255.0;

uint depth_bits() {
    return floatBitsToUint(min(gl_FragCoord.z, 1.0)) >> 6; // the two highest bits are 0
}

float alpha_in(uint word) {
    return float(word & 255u) / 255.0;
}

// These add up over layers: the logarithm of the light that is stopped, and alpha.
vec2 layer_terms(float alpha) {
    return vec2(-log(max(1.0 - alpha, 1e-7)), alpha);
}

// In a scene with glass, what lies behind that is blended before it is drawn, and the rest afterwards.
bool is_in_this_round() {
#ifdef HAS_GLASS_DEPTH
    float glass = texelFetch(glass_depth, ivec2(gl_FragCoord.xy), 0).r;
    return (glass > 0.0 && gl_FragCoord.z >= glass) == (BEFORE_GLASS == 1);
#else
    return true;
#endif
}
