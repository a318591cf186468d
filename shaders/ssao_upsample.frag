// Bilinear, but among the texels of this pixel's own surface, so that no halo crosses an edge.
#include "ssao.glsl"

uniform sampler2D depth;
uniform usampler2D ao_half;
out float out_ao;

void main() {
    float raw = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
    vec2 place = gl_FragCoord.xy * 0.5 - 0.5;
    vec2 f = fract(place);
    vec4 bilinear = vec4(1.0 - f.x, f.x, f.x, 1.0 - f.x) * vec4(f.y, f.y, 1.0 - f.y, 1.0 - f.y);
    vec2 sum = gather_openness(ao_half, floor(place) + 1.0, view_depth(raw), bilinear);
    out_ao = raw > 0.0 ? sum.x / sum.y : 1.0;
}
