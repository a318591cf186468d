// One frame's share of the environment's light. Summed over a still, the patches that a point sees are its diffuse
// light. They are too coarse for a reflection, so that keeps its sharp look-up and is dimmed by the share of their
// light that gets through around its direction (Heitz et al., "Combining Analytic Direct Illumination and Stochastic
// Shadows", 2018).
#include "common/lobes.glsl"
#include "shadows.glsl"

uniform sampler2DArrayShadow patch_shadow_map;
uniform mat3 patch_light_from_world[PATCHES];
uniform vec4 patch_cascade_scales[PATCHES * CASCADES];
uniform vec4 patch_cascade_offsets[PATCHES * CASCADES];
uniform vec4 patch_directions[PATCHES]; // w is the solid angle; like the light, times the count of frames
uniform vec4 patch_lights[PATCHES];     // exposed illuminance; w is its strength in the unit of patch_sums
uniform sampler2D patch_sums;           // sums_in_cones() in passes/shadows_patches.cpp
uniform int shadows_environment_size;

float patch_visibility(int index, Surface surface) {
    int first = index * CASCADES;
    Cascade cascade = Cascade(patch_cascade_scales[first], patch_cascade_offsets[first], float(first));
    for (int i = first + 1; i < first + CASCADES; ++i)
        take_if_reached(cascade, Cascade(patch_cascade_scales[i], patch_cascade_offsets[i], float(i)), surface);
    float size = float(shadows_environment_size);
    return visibility(patch_shadow_map, size, cascade, patch_light_from_world[index], surface);
}

void shadows_environment(inout Ambient ambient, Surface surface) {
#ifdef FRAMES_ARE_AVERAGED
    // The specular lobe is a mix of a narrow cone, a wide one and the diffuse lobe. The cones clear the horizon.
    vec2 rough = smoothstep(vec2(0.2, 0.45), vec2(0.45, 0.9), vec2(surface.roughness));
    vec3 shares = vec3(1.0 - rough.x, rough.x - rough.y, rough.y);
    vec3 axis = unit(ggx_direction(surface.normal, direction_to_eye(surface.position), surface.roughness));
    axis = normalize(axis + surface.normal * max(mix(0.3, 0.8, rough.x) - dot(axis, surface.normal), 0.0));

    vec3 diffuse = vec3(0.0);
    vec2 in_cones = vec2(0.0);
    vec3 blocked = vec3(0.0);
    for (int i = 0; i < PATCHES; ++i) {
        float n_dot_l = max(dot(surface.normal, patch_directions[i].xyz), 0.0);
        float cosine = max(dot(axis, patch_directions[i].xyz), 0.0);
        float wide = square(cosine * cosine * cosine);
        vec2 cones = n_dot_l > 0.0 ? vec2(square(square(square(wide))), wide) : vec2(0.0);
        float seen = patch_visibility(i, surface);
        diffuse += patch_lights[i].rgb * (seen * n_dot_l / pi);
        in_cones += patch_lights[i].w * seen * cones;
        blocked += patch_directions[i].w * (1.0 - seen) * vec3(cones, n_dot_l) * vec3(49.0, 7.0, 2.0) / (2.0 * pi);
    }
    vec2 unshadowed = textureLod(patch_sums, panorama_uv(axis), 0.0).rg;
    vec3 passing = vec3(in_cones, luminance(diffuse)) / max(vec3(unshadowed, luminance(ambient.diffuse)), 1e-20);
    ambient = Ambient(diffuse, ambient.specular * dot(shares, passing), vec2(blocked.z, dot(shares, blocked)));
#endif
}
