#include "common/view.glsl"

uniform sampler2D shafts_noisy;
in vec2 uv;
out float out_shafts;

// Four bilinear taps make the 4x4 box in which each of the march's offsets comes once.
void main() {
    out_shafts = 0.0;
    for (int tap = 0; tap < 4; ++tap)
        out_shafts += 0.25 * textureLod(shafts_noisy, uv + (2.0 * vec2(tap & 1, tap >> 1) - 1.5) / target_size, 0.0).r;
}
