#if defined(WATER) && defined(HAS_MIRROR)
uniform sampler2D mirror;

// A tilted facet mirrors what lies beside the flat water's image. That is taken to be as far off as the facet.
void water_reflection(inout Ambient ambient, Surface surface) {
    vec3 ahead = -direction_to_eye(surface.position);
    vec3 ray = reflect(ahead, surface.normal);
    vec3 mirrored = mix(ahead, vec3(ray.x, -abs(ray.y), ray.z), 0.5);
    ambient.specular = textureLod(mirror, uv_in_view(surface.position + (mirrored - ahead) * length(surface.position)), 0.0).rgb;
}
#else
void water_reflection(inout Ambient ambient, Surface surface) {}
#endif
