// Draws ink along outlines and creases, and flattens the shading into bands.
#include "depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
uniform sampler2D normal;

uniform float width = 1.5;                  //@ 0..4 Of the lines, in pixels
uniform int bands = 5;                      //@ 2..16 Levels of brightness
uniform vec3 ink = vec3(0.06, 0.04, 0.09);  //@ color Of the lines

in vec2 uv;
out vec4 out_color;

// Across a flat surface, raw depth changes evenly. So a bend in it is an outline, as a turn of the normal is a crease.
float edge(vec2 step) {
    float here = texture(depth, uv).r;
    float bend = abs(texture(depth, uv + step).r + texture(depth, uv - step).r - 2.0 * here);
    float turn = distance(texture(normal, uv + step).xyz, texture(normal, uv - step).xyz);
    return max(smoothstep(0.01, 0.03, bend / max(here, 1e-9)), smoothstep(0.7, 1.1, turn));
}

void main() {
    vec4 picture = texture(color, uv);
    float brightness = max(largest(picture.rgb), 0.001);
    vec3 banded = picture.rgb / brightness * (floor(brightness * float(bands)) + 0.6) / float(bands);
    vec2 reach = width / target_size;
    float line = max(edge(vec2(reach.x, 0.0)), edge(vec2(0.0, reach.y)));
    out_color = vec4(mix(banded, ink, line), picture.a);
}
