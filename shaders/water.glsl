#include "common/math.glsl"
#include "common/view.glsl"

uniform sampler2D waves;
uniform float surface_height;
uniform vec2 map_origin;
uniform float map_width;
uniform float wave_height;

vec2 in_wave_map(vec3 position) {
    return position.xz / map_width + map_origin;
}

// A point of the disc, by its sector and ring. Rings widen outwards, so that triangles look about equally large, and
// the last reaches the horizon.
vec3 on_disc(vec2 place) {
    float nearest = max(abs(surface_height), 0.05 * map_width);
    float outwards = place.y / float(RINGS);
    float radius = nearest * (exp2(7.0 * outwards) - 1.0) / max(1.0 - pow(outwards, 16.0), 0.002);
    float angle = 2.0 * pi * fract(place.x / float(SECTORS));
    return vec3(radius * cos(angle), surface_height, radius * sin(angle));
}
