#include "common/math.glsl"
#include "common/view.glsl"

in vec2 from_center;
flat in vec3 glow;
out vec4 out_color;

// A glow hides nothing, but with no background it needs some alpha to show at all.
void main() {
    vec3 light = glow * square(saturate(1.0 - dot(from_center, from_center)));
    out_color = vec4(light, background_is_alpha ? min(largest(light), 1.0) : 0.0);
}
