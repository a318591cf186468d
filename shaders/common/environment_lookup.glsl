#include "view.glsl"

uniform samplerCube environment_specular;

// The mips of `environment_specular` are a fifth of the range of roughness apart, and end one step short of 1.
const float roughness_per_mip = 0.2;

// The environment's radiance in a lobe around `direction`.
vec3 environment_along(vec3 direction, float roughness) {
#ifdef HAS_ENVIRONMENT_SPECULAR
    float steps = roughness / roughness_per_mip;
    float finer = floor(steps);
    float level = finer + (steps * steps - finer * finer) / (2.0 * finer + 1.0); // a lobe's width goes with the square
    return textureLod(environment_specular, direction, level).rgb * panorama_scale;
#else
    return environment;
#endif
}
