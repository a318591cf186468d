#include "math.glsl"

const vec3 to_light = normalize(vec3(-0.5, 0.8, 0.45));
const vec3 gold = vec3(1.0, 0.5, 0.06);
const vec3 cream = vec3(1.0, 0.72, 0.66);
const vec3 rose = vec3(0.9, 0.04, 0.26);

uniform vec3 eye;
uniform float brightness;

in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 out_color;

vec3 petal_color() {
    float edge = square(2.0 * uv.x - 1.0);
    float veins = 0.03 * cos(22.0 * pi * uv.x);
    vec3 pale = mix(gold, cream, smoothstep(0.05, 0.4, uv.y));
    return mix(pale, rose, smoothstep(0.25, 1.05, uv.y + 0.25 * edge + veins));
}

void main() {
    vec3 e = normalize(eye - position);
    vec3 n = faceforward(unit(normal), -e, normal);
    float facing = dot(n, to_light);
    // A petal is thin, so light from behind shines through it, coloured twice.
    vec3 albedo = petal_color();
    vec3 light = vec3(0.26, 0.16, 0.26) + 0.8 * max(facing, 0.0) + 0.6 * max(-facing, 0.0) * albedo;
    float sheen = 0.18 * pow(max(dot(n, normalize(to_light + e)), 0.0), 40.0);
    out_color = vec4(encode_srgb(brightness * (albedo * light + sheen)), 1.0);
}
