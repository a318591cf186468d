// Averages a 4x4 block, which holds every part of the sampling pattern once.
#include "ssao.glsl"

uniform usampler2D ao_noisy;
out uint out_ao_half;

void main() {
    float own_depth = uintBitsToFloat(texelFetch(ao_noisy, ivec2(gl_FragCoord.xy), 0).r);
    vec2 corner = max(min(floor(gl_FragCoord.xy), target_size - 3.0), 1.0);
    vec2 sum = vec2(0.0);
    for (int quarter = 0; quarter < 4; ++quarter)
        sum += gather_openness(ao_noisy, corner + 2.0 * vec2(quarter & 1, quarter >> 1), own_depth, vec4(1.0));
    out_ao_half = pack_openness(own_depth, sum.x / sum.y);
}
