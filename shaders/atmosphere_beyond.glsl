#include "atmosphere.glsl"

uniform float night;

const float disc_radius = 0.011; // radians: over twice the real one, which looks too small in a picture

float stars(vec3 direction) {
    vec3 place = direction * 170.0;
    uvec3 cell = uvec3(ivec3(floor(place)) + 999);
    uint random = (cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u) * 2654435761u;
    float brightness = max(float((random ^ random >> 15) & 1023u) - 1000.0, 0.0) / 23.0;
    return square(brightness) * (1.0 - smoothstep(0.1, 0.4, distance(fract(place), vec3(0.5))));
}

// The panorama has the air's own light. The sun's disc is dimmer than it should be, since highlights show its light.
void atmosphere_beyond(inout vec3 radiance, vec3 direction) {
#ifndef VIEW_IS_ASIDE
    float radii = distance(direction, air_to_light) / disc_radius;
    radiance += air_light * (60.0 * (1.0 - smoothstep(0.9, 1.1, radii)) + 2.5 / (1.0 + radii * radii)); // with its aureole
    radiance += night * 30.0 * luminance(environment) * stars(direction) * saturate(4.0 * direction.y);
#endif
    vec3 far = eye.xyz * eye.w + direction * 1e5;
    float fog = fog_depth(seen_from(far), far);
    veil = vec4(through_the_air(vec3(0.0), direction, 0.0, fog), exp(-fog));
    radiance = radiance * veil.a + veil.rgb;
}
