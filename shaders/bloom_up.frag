// Blends a level with the blur of all the smaller ones.
#include "bloom.glsl"

uniform sampler2D level;
uniform sampler2D wider;
uniform float spread;
uniform float share;
in vec2 uv;
out vec4 blurred;

void main() {
    blurred = share * vec4(mix(four_taps(level, uv, 0.5), four_taps(wider, uv, 0.5), spread), 1.0);
}
