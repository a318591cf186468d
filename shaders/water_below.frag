#include "common/depth.glsl"

uniform sampler2D color;
uniform sampler2D depth;
uniform float surface_height;
in vec2 uv;
out vec4 out_below; // the picture so far, and in alpha how far below the water's level it lies

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float raw = texelFetch(depth, pixel, 0).r;
    float deep = raw > 0.0 ? surface_height - world_position(uv, raw).y : largest_half;
    out_below = vec4(texelFetch(color, pixel, 0).rgb, clamp(deep, -largest_half, largest_half));
}
