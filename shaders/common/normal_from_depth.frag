#include "depth.glsl"

uniform sampler2D depth;
out vec4 out_normal;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float raw = texelFetch(depth, pixel, 0).r;
    out_normal = vec4(raw > 0.0 ? view_normal(depth, pixel, raw) * mat3(view_from_world) : vec3(0.0), 1.0);
}
