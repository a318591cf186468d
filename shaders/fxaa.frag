#include "common/math.glsl"
#include "common/view.glsl"

uniform sampler2D color;
uniform float threshold;
uniform float subpixel;
in vec2 uv;
out vec4 out_color;

// With alpha, a black thing must differ from nothing.
float luma_of(vec4 encoded) {
    float luma = dot(encoded.rgb, vec3(0.299, 0.587, 0.114));
    return HAS_ALPHA == 1 ? (luma + 0.5) * encoded.a : luma;
}

// The pixel mixed with the share `moved` of its neighbour one step `across`. A colour counts as much as its alpha.
vec4 mixed(vec2 across, float moved) {
#if HAS_ALPHA
    vec4 own = textureLod(color, uv, 0.0);
    vec4 other = textureLod(color, uv + across, 0.0);
    float alpha = mix(own.a, other.a, moved);
    return vec4(mix(own.rgb, other.rgb, other.a * moved / max(alpha, 1e-6)), alpha);
#else
    return vec4(textureLod(color, uv + across * moved, 0.0).rgb, 1.0);
#endif
}

float luma_beside(int x, int y) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), ivec2(target_size) - 1);
    return luma_of(texelFetch(color, pixel, 0));
}

// Follows the edge through `start` both ways, in growing strides. Returns how many pixels away its two ends are, and
// how the luma there differs from the edge's.
mat2 find_ends(vec2 start, vec2 along, float edge_luma, float tolerance, bool is_edge) {
    vec2 reach = vec2(0.0);
    vec2 change = vec2(0.0);
    vec2 searching = vec2(is_edge);
    for (float stride = 1.0; stride < 12.0 && searching.x + searching.y > 0.0; stride *= 1.6) {
        reach += searching * stride;
        change = vec2(luma_of(textureLod(color, start - along * reach.x, 0.0)),
                      luma_of(textureLod(color, start + along * reach.y, 0.0))) - edge_luma;
        searching = step(abs(change), vec2(tolerance));
    }
    return mat2(reach, change);
}

void main() {
    float center = luma_beside(0, 0);
    vec4 sides = vec4(luma_beside(-1, 0), luma_beside(1, 0), luma_beside(0, -1), luma_beside(0, 1));
    vec4 corners = vec4(luma_beside(-1, -1), luma_beside(1, -1), luma_beside(-1, 1), luma_beside(1, 1));
    float brightest = max(largest(sides.xyz), max(sides.w, center));
    float contrast = brightest + max(largest(-sides.xyz), max(-sides.w, -center));
    bool is_edge = contrast > max(0.04, brightest * threshold);

    // An edge runs along the axis on which the luma bends less.
    vec3 bend_y = vec3(corners.xy + corners.zw - 2.0 * sides.xy, sides.z + sides.w - 2.0 * center);
    vec3 bend_x = vec3(corners.xz + corners.yw - 2.0 * sides.zw, sides.x + sides.y - 2.0 * center);
    bool horizontal = dot(abs(bend_y) - abs(bend_x), vec3(1.0, 1.0, 2.0)) >= 0.0;
    vec2 steps = (horizontal ? sides.zw : sides.xy) - center;
    bool backwards = abs(steps.x) >= abs(steps.y);
    float step_across = backwards ? steps.x : steps.y;
    vec2 along = vec2(horizontal, !horizontal) / target_size;
    vec2 across = vec2(!horizontal, horizontal) / target_size * (backwards ? -1.0 : 1.0);

    // The true edge is a line from one end of the stair to the other. Near the end where it enters this pixel's row,
    // the neighbour's colour covers up to half of the pixel.
    mat2 ends = find_ends(uv + 0.5 * across, along, center + 0.5 * step_across, 0.25 * abs(step_across), is_edge);
    float change = ends[0].x < ends[0].y ? ends[1].x : ends[1].y;
    float from_end = min(ends[0].x, ends[0].y) / max(ends[0].x + ends[0].y, 1.0);
    float covered = change * step_across > 0.0 ? 0.5 - from_end : 0.0;

    // A speck of one pixel has no stair to follow, and is softened by how far it stands out.
    float stands_out = abs(dot(2.0 * sides + corners, vec4(1.0 / 12.0)) - center) / max(contrast, 1e-6);
    float softened = subpixel * square(smoothstep(0.0, 1.0, stands_out));

    out_color = mixed(across, is_edge ? max(covered, softened) : 0.0);
}
