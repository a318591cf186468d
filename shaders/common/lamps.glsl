// Point and spot lights: `Lamp` in framework/graph/frame.hpp. They are read from a texture buffer, which llvmpipe
// does ten times as fast as from a storage buffer. A dark one follows the last.
#include "math.glsl"
#include "surface.glsl"

uniform samplerBuffer lamps;

struct Lamp {
    vec3 position;
    float inverse_range_squared;
    vec3 color;
    float bulb_radius;
    vec4 cone;
};

Lamp lamp_at(int index) {
    vec4 place = texelFetch(lamps, 3 * index);
    vec4 color = texelFetch(lamps, 3 * index + 1);
    return Lamp(place.xyz, place.w, color.rgb, color.w, texelFetch(lamps, 3 * index + 2));
}

// The falloff and the cone of KHR_lights_punctual.
Arrival arrival_from(int index, vec3 position) {
    Lamp lamp = lamp_at(index);
    vec3 offset = lamp.position - position;
    float distance2 = max(dot(offset, offset), 1e-24);
    float nearness = inversesqrt(distance2);
    vec3 direction = offset * nearness;
    float strength = max(1.0 - square(distance2 * lamp.inverse_range_squared), 0.0) * square(nearness);
#ifdef SCENE_HAS_SPOTS
    strength *= square(saturate(dot(lamp.cone.xyz, direction) + lamp.cone.w));
#endif
    return Arrival(direction, lamp.color * strength, 1.0, -1, index, false);
}
