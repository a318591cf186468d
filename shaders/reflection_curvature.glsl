// A tightly curved mirror shows a wide cone in each pixel, and one sample of that would sparkle. So it is made as rough
// as that cone is wide, less what the long tails of GGX add.
float roughness_of_curve(vec3 normal) {
    vec2 turns = mix(vec2(0.0), vec2(length(dFdx(normal)), length(dFdy(normal))), neighbours_are_alike);
    float turn = max(turns.x, turns.y) * exp2(still_mip_bias);
    return min(sqrt(0.2 * turn), 0.2);
}

void reflection_curvature(inout Surface surface, Fragment fragment) {
    surface.roughness = max(surface.roughness, roughness_of_curve(surface.normal));
    surface.clearcoat_roughness = max(surface.clearcoat_roughness, roughness_of_curve(surface.clearcoat_normal));
}
