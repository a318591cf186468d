#include "common/math.glsl"
#include "common/view.glsl"

uniform sampler2D color;
uniform sampler2D motion;
uniform sampler2D previous_motion;
uniform sampler2D previous_history;
uniform float share;
in vec2 uv;
out vec4 out_history; // alpha is 1 too high, so that the zeros of a new texture can be told apart
out vec4 out_color;

// Brightness and two differences of colour. A box in these is tight around greys and around one hue.
const mat4 to_ycocg = mat4(0.25, 0.5, -0.25, 0.0, 0.5, 0.0, 0.5, 0.0, 0.25, -0.5, -0.25, 0.0, 0.0, 0.0, 0.0, 1.0);
const mat4 from_ycocg = mat4(1.0, 1.0, 1.0, 0.0, 1.0, 0.0, -1.0, 0.0, -1.0, 1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0);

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
    vec4 low = to_ycocg * now;
    vec4 high = low;
    for (int i = 0; i < 4; ++i) {
        ivec2 offset = (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (i & 1) - 1);
        vec4 neighbour = to_ycocg * texelFetch(color, clamp(pixel + offset, ivec2(0), ivec2(target_size) - 1), 0);
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    vec2 moved = texelFetch(motion, pixel, 0).xy * target_size;
    vec2 was_at = uv - moved / target_size;
    vec4 past = past_at(was_at) - vec4(0.0, 0.0, 0.0, 1.0);
    bool known = past.a > -0.5 && was_at == clamp(was_at, 0.0, 1.0);
    vec2 moved_before = texelFetch(previous_motion, ivec2(clamp(was_at, 0.0, 0.99999) * target_size), 0).xy * target_size;
    float doubt = saturate(distance(moved, moved_before) - 0.5 - 0.3 * length(moved));
    float blur = 0.4 * length(fract(moved + 0.5) - 0.5); // that reading between the pixels adds
    out_color = known ? mix(from_ycocg * clamp(to_ycocg * past, low, high), now, mix(share, 1.0, max(doubt, blur))) : now;
    out_history = out_color + vec4(0.0, 0.0, 0.0, 1.0);
}
