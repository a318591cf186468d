#include "dof.glsl"

uniform sampler2D blurred;
in vec2 uv;
out vec4 out_color;

void main() {
    vec4 soft = texture(blurred, uv);
    float pixels = max(abs(confusion(uv)), soft.a) * view_size.y;
    out_color = texelFetch(color, ivec2(gl_FragCoord.xy), 0);
    out_color.rgb = mix(out_color.rgb, soft.rgb, smoothstep(0.7, 2.0, pixels));
}
