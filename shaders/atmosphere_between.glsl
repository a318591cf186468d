#include "atmosphere.glsl"

void atmosphere_between(inout vec3 radiance, Surface surface) {
    vec3 start = seen_from(surface.position);
    radiance = through_the_air(radiance, -direction_to_eye(surface.position), distance(start, surface.position),
                               fog_depth(start, surface.position));
}
