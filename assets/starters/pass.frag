#include "depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
uniform float reach;
uniform vec3 tint;

in vec2 uv;
out vec4 out_color;

void main() {
    float distance = length(view_position(uv, texture(depth, uv).r));
    out_color = mix(vec4(tint, 1.0), texture(color, uv), exp(-distance / reach));
}
