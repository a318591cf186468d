// What a view sees where there is no surface.
#include "depth.glsl"
#include "surface.glsl"

// What hooks have put between the eye and the sky so far: the light that it adds, and in alpha the share that it passes.
vec4 veil = vec4(0.0, 0.0, 0.0, 1.0);

#include "hooks/background"

uniform samplerCube environment_map;
uniform sampler2D coverage;
in vec2 uv;
out vec4 out_color;

void main() {
    vec3 direction = eye.w == 0.0 ? -eye.xyz : normalize(view_position(uv, 0.5) * mat3(view_from_world));
    vec3 radiance = environment;
#ifdef HAS_ENVIRONMENT_MAP
    radiance = textureLod(environment_map, direction, 0.0).rgb * panorama_scale;
#endif
    RUN_BACKGROUND_HOOKS
    out_color = vec4(min(radiance, largest_half), 1.0);
#ifdef HAS_COVERAGE
    // A multisampled edge holds a share of the plain background, which is swapped for the sky.
    float covered = textureLod(coverage, uv, 0.0).r;
    if (covered > 0.0) out_color = vec4((1.0 - covered) * (out_color.rgb - environment), 0.0);
#endif
}
