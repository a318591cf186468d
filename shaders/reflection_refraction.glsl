#include "reflection_lookup.glsl"

// The line of sight bends into the object and out again. Where it leaves is unknown, so the object is taken for a ball.
void reflection_refraction(inout Surface surface, Fragment fragment) {
    vec3 to_eye = direction_to_eye(surface.position);
    vec3 inside = refract(-to_eye, surface.normal, 1.0 / fragment.material.ior);
    vec3 beyond = reflect(to_eye, unit(inside)); // a ball bends it twice by the same angle
    float fresnel = mix(0.04, 1.0, pow(max(1.0 - abs(dot(to_eye, surface.normal)), 1e-6), 5.0));
    float through = fragment.material.transmission * (1.0 - surface.metallic);
    surface.emission += environment_along(beyond, surface.roughness) * surface.albedo * through * (1.0 - fresnel);
    surface.albedo *= 1.0 - through;
}
