// Each texel is the mean of the 4x4 source texels around it.
#include "bloom.glsl"
#include "common/math.glsl"

uniform sampler2D source;
in vec2 uv;
out vec4 smaller;

const float brightest = 32.0; // or one pixel of a sharp highlight would flash across the picture

void main() {
    vec3 light = four_taps(source, uv, 1.0);
    smaller = vec4(light * min(brightest / max(largest(light), 1e-9), 1.0), 1.0);
}
