#include "common/math.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D color;
uniform sampler2D depth;
uniform float compensation;
uniform float adaptation;
uniform float base_exposure;
uniform float memory; // the share of the last frame's stops that stays
uniform sampler2D previous_adapted; // those stops, with the base exposure's, and 1 once there are any
layout(rg32f) writeonly uniform image2D out_adapted;
layout(std430) writeonly buffer out_exposure {
    float factor;
};

const int rounds = 8; // each way, so 128 x 64 samples in all
const uint threads = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
const vec2 well_exposed = vec2(0.2, 0.5); // from middle grey to a lit white thing
const vec2 most_stops_off = vec2(1.5, 0.5); // below that range and above it, however weak the adaptation

shared vec3 sums[threads];

// Square roots keep both black shadows and glaring highlights from ruling the mean. The background is summed apart.
vec3 meter(vec2 uv) {
    float root = sqrt(max(luminance(textureLod(color, uv, 0.0).rgb), 0.0));
    return textureLod(depth, uv, 0.0).r > 0.0 && root > 0.0 ? vec3(root, 1.0, 0.0) : vec3(0.0, 0.0, root);
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < rounds * rounds; ++i) {
        vec2 within = (vec2(i % rounds, i / rounds) + 0.5) / float(rounds);
        sum += meter((vec2(gl_LocalInvocationID.xy) + within) / vec2(gl_WorkGroupSize.xy));
    }
    sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;

    for (uint thread = 1u; thread < threads; ++thread)
        sum += sums[thread];
    float mean = sum.y > 0.0 ? square(sum.x / sum.y) : well_exposed.x;
    float stops_too_dark = log2(clamp(mean, well_exposed.x, well_exposed.y) / mean);
    float stops = stops_too_dark - clamp(stops_too_dark * (1.0 - adaptation), -most_stops_off.y, most_stops_off.x);
    float trust = sum.y / (sum.y + 32.0); // a sliver of the scene at the picture's edge makes nothing flash
    float background = square(sum.z / float(threads * rounds * rounds)); // a black model doesn't burn the sky out
    stops = min(stops * trust, max(log2(2.0 * well_exposed.y / (background + 1e-20)), 0.0));
#ifdef OUT_ADAPTED
    vec2 before = texelFetch(previous_adapted, ivec2(0), 0).rg;
    stops = mix(stops + log2(base_exposure), before.r, memory * before.g);
    imageStore(out_adapted, ivec2(0), vec4(stops, 1.0, 0.0, 0.0));
    stops -= log2(base_exposure);
#endif
    factor = exp2(clamp(stops + compensation, -60.0, 60.0));
}
