#include "common/depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
uniform vec4 cascade_offsets[SHADOWED_SUNS * CASCADES]; // as in shadows_suns.glsl
in vec2 uv;
out vec4 out_color;

const vec3 tints[] = {{1.0, 0.3, 0.3}, {0.3, 1.0, 0.3}, {0.3, 0.45, 1.0}, {1.0, 1.0, 0.3}};

void main() {
    float raw = texture(depth, uv).r;
    vec3 tint = tints[0];
    for (int cascade = 1; cascade < CASCADES; ++cascade)
        if (view_depth(raw) >= cascade_offsets[cascade].w) tint = tints[cascade % 4];
    out_color = texture(color, uv);
    if (raw > 0.0) out_color.rgb = tint * (0.25 + 0.75 * luminance(out_color.rgb));
}
