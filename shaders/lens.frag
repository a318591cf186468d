#include "common/view.glsl"

uniform sampler2D color;
uniform float distortion;
uniform float fringes;
uniform float vignette;
in vec2 uv;
out vec4 out_color;

void main() {
    vec2 from_middle = (uv - 0.5) * view_size;
    float radius2 = 4.0 * dot(from_middle, from_middle) / dot(view_size, view_size); // 1 in a corner, which stays put
    vec2 source = (uv - 0.5) * (1.0 + distortion * radius2) / (1.0 + distortion);
    out_color = textureLod(color, 0.5 + source, 0.0);
#ifdef HAS_FRINGES
    out_color.r = textureLod(color, 0.5 + source * (1.0 - fringes), 0.0).r;
    out_color.b = textureLod(color, 0.5 + source * (1.0 + fringes), 0.0).b;
#endif
    out_color.rgb *= sqrt(1.0 - vignette * radius2 * radius2); // the root, since these colours are encoded
}
