#include "paraboloid.glsl"

uniform samplerCube probe;
uniform sampler2DArray paraboloid;
uniform int probe_size;

// A mip is a box, which passes for a narrow lobe only. Rougher surfaces keep the environment.
void probe_reflection(inout Ambient ambient, Surface surface) {
    vec3 direction = reflect(-direction_to_eye(surface.position), surface.normal);
    float level = log2(max(2.0 * square(surface.roughness) * float(probe_size), 1.0));
#ifdef HAS_PARABOLOID
    vec3 seen = textureLod(paraboloid, on_paraboloid(direction), level).rgb;
#else
    vec3 seen = textureLod(probe, direction, level).rgb;
#endif
    ambient.specular = mix(seen, ambient.specular, smoothstep(0.25, 0.4, surface.roughness));
}
