#include "common/depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
out vec4 out_skin; // in alpha its depth, which stays 0 where there is no skin

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    out_skin = vec4(texelFetch(color, pixel, 0).rgb, min(view_depth(texelFetch(depth, pixel, 0).r), largest_half));
}
