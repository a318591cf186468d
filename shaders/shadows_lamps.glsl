#include "shadows.glsl"

uniform sampler2DArrayShadow lamp_shadow_map;
uniform mat3 lamp_from_world[SHADOWED_LAMPS]; // for a spot light with one map
uniform vec4 lamp_lenses[SHADOWED_LAMPS];     // half the view's width at distance 1, near plane, first layer, faces
uniform int shadows_lamp_size;

// A point in the view of the cube's face that sees it, and that face's number. cube_face() in shadows.cpp made them.
vec4 on_cube(vec3 p) {
    vec3 size = abs(p);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    p = axis == 0.0 ? p.yzx : axis == 1.0 ? p.zxy : p;
    return p.z > 0.0 ? vec4(p.x, -p.y, -p.z, 2.0 * axis) : vec4(p, 2.0 * axis + 1.0);
}

void shadows_lamps(inout Arrival light, Surface surface) {
    if (!light.shadowed) return;
    vec4 lens = lamp_lenses[light.lamp];
    vec3 offset = surface.position - lamp_at(light.lamp).position;
    offset += surface.normal * (shadows_normal_bias * length(offset) * 2.0 * lens.x / float(shadows_lamp_size));
    vec4 seen = lens.w > 1.0 ? on_cube(offset) : vec4(lamp_from_world[light.lamp] * offset, 0.0);
    vec3 point = vec3(seen.xy * 0.5 / lens.x, lens.y) / max(-seen.z, lens.y) + vec3(0.5, 0.5, 0.0);
    light.illuminance *= visibility(lamp_shadow_map, float(shadows_lamp_size), point, lens.z + seen.w);
}
