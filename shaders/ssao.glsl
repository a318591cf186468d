// The half-size steps keep each texel's depth and openness in one word, so that one gather fetches four of each.
// The openness takes the lowest eight bits of the float.
#include "common/depth.glsl"

uniform float radius;

uint pack_openness(float depth, float openness) {
    return floatBitsToUint(depth) & ~255u | uint(saturate(openness) * 255.0 + 0.5);
}

// The weighted sum of four texels' openness, and the sum of their weights. Texels of other surfaces count for nothing.
vec2 gather_openness(usampler2D source, vec2 corner, float depth, vec4 weights) {
    uvec4 words = textureGather(source, corner / vec2(textureSize(source, 0)));
    vec4 apart = abs(uintBitsToFloat(words) - depth) / min(0.08 * depth, radius);
    weights *= max(1.0 - apart, 1e-3 / (1.0 + min(apart, 1e3))); // if all are far off, the nearest still leads
    return vec2(dot(weights, vec4(words & 255u)) / 255.0, dot(weights, vec4(1.0)));
}
