#include "math.glsl"

const vec3 lights[2] = vec3[](vec3(2.0, 5.0, 7.0), vec3(-6.0, 4.0, -1.0));
const float intensity = 0.6;

uniform vec3 albedo;

in vec3 world_position;
in vec3 world_normal;
out vec4 out_color;

void main() {
    vec3 n = normalize(world_normal);
    float diffuse = 0.0;
    for (int i = 0; i < lights.length(); ++i)
        diffuse += intensity * max(dot(n, normalize(lights[i] - world_position)), 0.0);
    // Light adds up linearly, but a display expects sRGB.
    out_color = vec4(encode_srgb(albedo * diffuse), 1.0);
}
