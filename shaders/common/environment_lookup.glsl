#ifdef HAS_ENVIRONMENT_SPECULAR
uniform samplerCube environment_specular;
#endif

// The environment's radiance in a lobe around `direction`.
vec3 environment_along(vec3 direction, float roughness) {
#ifdef HAS_ENVIRONMENT_SPECULAR
    float level = roughness * float(textureQueryLevels(environment_specular) - 1);
    level *= min(level, 1.0); // a lobe's width goes with the square, which matters between the mirror and the next
    return textureLod(environment_specular, direction, level).rgb * panorama_scale;
#else
    return environment;
#endif
}
