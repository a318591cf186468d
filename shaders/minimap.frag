#include "common/math.glsl"

uniform sampler2D map;
uniform ivec4 place; // its corner and its size, in pixels
uniform float half_fov;
out vec4 out_color;

void main() {
    vec2 uv = (gl_FragCoord.xy - vec2(place.xy)) / vec2(place.zw);
    vec2 p = uv * 2.0 - 1.0;
    float pixel = 2.0 / float(place.z);
    float in_sight = saturate((p.y * sin(half_fov) - abs(p.x) * cos(half_fov)) / pixel) * (1.0 - length(p));
    float arrow = saturate(min(0.09 - p.y - 2.2 * abs(p.x), 2.0 * (p.y + 0.04 + 0.6 * abs(p.x))) / (2.0 * pixel));
    float rim = saturate((length(p) - 0.96) / pixel);
    vec3 painted = mix(textureLod(map, uv, 0.0).rgb, vec3(1.0, 0.95, 0.8), 0.35 * in_sight);
    out_color = vec4(mix(painted, vec3(1.0), max(arrow, rim)), 0.9 * saturate((1.0 - length(p)) / pixel));
}
