// For a camera under water, which absorbs what lies ahead and adds its own colour.
#include "common/view.glsl"

uniform vec3 water_absorption; // per metre
uniform vec3 water_glow;       // exposed

#ifdef WATER_AROUND_THE_BACKGROUND
void water_around(inout vec3 radiance, vec3 direction) {
    radiance = water_glow;
}
#else
void water_around(inout vec3 radiance, Surface surface) {
    radiance = mix(water_glow, radiance, exp(-water_absorption * length(surface.position)));
}
#endif
