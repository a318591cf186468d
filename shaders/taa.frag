#include "common/view.glsl"

uniform sampler2D color;
uniform sampler2D motion;
uniform sampler2D previous_history;
uniform float share;
in vec2 uv;
out vec4 out_history; // alpha is 1 too high, so that the zeros of a new texture can be told apart
out vec4 out_color;

// Catmull-Rom, with the middle pairs of taps merged into bilinear ones and the corners left out.
vec4 past_at(vec2 at) {
#ifdef FILTER_SHARP
    vec2 center = floor(at * target_size - 0.5) + 0.5;
    vec2 f = at * target_size - center;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f);
    vec2 after = -0.5 * f * f * (1.0 - f);
    vec2 inner = 1.0 - before - after;
    vec2 middle = center + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
    vec4 weights = vec4(before.x * inner.y, after.x * inner.y, before.y * inner.x, after.y * inner.x);
    vec4 sum = textureLod(previous_history, middle / target_size, 0.0) * (inner.x * inner.y) +
               textureLod(previous_history, vec2(center.x - 1.0, middle.y) / target_size, 0.0) * weights.x +
               textureLod(previous_history, vec2(center.x + 2.0, middle.y) / target_size, 0.0) * weights.y +
               textureLod(previous_history, vec2(middle.x, center.y - 1.0) / target_size, 0.0) * weights.z +
               textureLod(previous_history, vec2(middle.x, center.y + 2.0) / target_size, 0.0) * weights.w;
    return sum / (inner.x * inner.y + dot(weights, vec4(1.0)));
#else
    return textureLod(previous_history, at, 0.0);
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 now = texelFetch(color, pixel, 0);
    vec4 low = now;
    vec4 high = now;
    for (int i = 0; i < 4; ++i) {
        ivec2 offset = (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (i & 1) - 1);
        vec4 neighbour = texelFetch(color, clamp(pixel + offset, ivec2(0), ivec2(target_size) - 1), 0);
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    vec2 was_at = uv - textureLod(motion, uv, 0.0).xy;
    vec4 past = past_at(was_at) - vec4(0.0, 0.0, 0.0, 1.0);
    bool known = past.a > -0.5 && was_at == clamp(was_at, 0.0, 1.0);
    out_color = known ? mix(clamp(past, low, high), now, share) : now;
    out_history = out_color + vec4(0.0, 0.0, 0.0, 1.0);
}
