#include "common/depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
out vec4 out_below; // the picture so far, and in alpha its depth

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    out_below = vec4(texelFetch(color, pixel, 0).rgb, min(view_depth(texelFetch(depth, pixel, 0).r), largest_half));
}
