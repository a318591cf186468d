#include "common/math.glsl"

in vec2 from_center;
flat in vec3 glow;
out vec4 out_color;

void main() {
    out_color = vec4(glow * square(saturate(1.0 - dot(from_center, from_center))), 0.0);
}
