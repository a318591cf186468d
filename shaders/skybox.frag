#include "common/depth.glsl"

uniform samplerCube environment_map;
uniform sampler2D coverage;
in vec2 uv;
out vec4 out_color;

void main() {
    vec3 ahead = eye.w == 0.0 ? -eye.xyz : view_position(uv, 0.5) * mat3(view_from_world);
    out_color = vec4(min(textureLod(environment_map, ahead, 0.0).rgb * panorama_scale, largest_half), 1.0);
#ifdef HAS_COVERAGE
    // A multisampled edge holds a share of the plain background, which is swapped for the sky.
    float covered = textureLod(coverage, uv, 0.0).r;
    if (covered > 0.0) out_color = vec4((1.0 - covered) * (out_color.rgb - environment), 0.0);
#endif
}
