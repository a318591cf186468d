#include "reflection_lookup.glsl"

// A rough lobe leans from the mirror direction towards the normal.
void reflection(inout Ambient ambient, Surface surface) {
    vec3 mirrored = reflect(-direction_to_eye(surface.position), surface.normal);
    vec3 middle = mix(mirrored, surface.normal, square(square(surface.roughness)));
    ambient.specular = environment_along(middle, surface.roughness);
}
