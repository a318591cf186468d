#include "common/view.glsl"

uniform vec2 jitter; // pixels
out vec2 out_motion; // how far the pixel has come since the last frame, in uv

void write_motion(vec4 past_clip) {
    vec2 past = past_clip.xy * (0.5 / max(past_clip.w, 1e-30)) + 0.5;
    out_motion = clamp((gl_FragCoord.xy - jitter) / view_size - past, -2.0, 2.0);
}
