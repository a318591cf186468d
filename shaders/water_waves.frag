#include "common/math.glsl"

uniform vec4 sea[WAVES]; // cycles across the map each way, the amplitude and the phase
in vec2 uv;
out vec4 out_waves; // the slope each way, the height, and the slope's square, from which a mip knows its roughness

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < WAVES; ++i) {
        float angle = 2.0 * pi * dot(sea[i].xy, uv) + sea[i].w;
        sum += sea[i].z * vec3(2.0 * pi * sea[i].xy * cos(angle), sin(angle));
    }
    out_waves = vec4(sum, dot(sum.xy, sum.xy));
}
