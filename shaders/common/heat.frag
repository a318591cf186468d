// Paints counts over a faint copy of the picture, with the scale along the bottom: 0 on the left, `top` on the right.
#include "math.glsl"

uniform sampler2D color;
uniform sampler2D counts;
uniform int top;
in vec2 uv;
out vec4 out_color;

vec3 heat(float share) {
    vec3 low = mix(vec3(0.05, 0.05, 0.12), vec3(0.12, 0.3, 0.8), saturate(share * 4.0));
    vec3 middle = mix(low, vec3(0.9, 0.2, 0.3), saturate(share * 4.0 - 1.0));
    return mix(mix(middle, vec3(1.0, 0.8, 0.15), saturate(share * 4.0 - 2.0)), vec3(1.0), saturate(share * 4.0 - 3.0));
}

void main() {
    vec3 painted = heat(texture(counts, uv).r / float(top)) * (0.75 + 0.25 * luminance(texture(color, uv).rgb));
    vec3 scale = heat(floor(uv.x * float(top + 1)) / float(top));
    out_color = vec4(uv.y < 0.012 ? scale : painted, 1.0);
}
