// One frame's share of the environment's light. Summed over a still, the patches that a point sees are its diffuse
// light and its rough reflections. They are too coarse for a glossy one, so that keeps its look-up and is dimmed by the
// share of their light that gets through a cone around it (Heitz et al., "Combining Analytic Direct Illumination and
// Stochastic Shadows", 2018).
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
    vec3 to_eye = direction_to_eye(surface.position);
    Ggx ggx = ggx_of(surface.roughness, min(abs(dot(surface.normal, to_eye)), 1.0));
    float albedo = ggx_albedo(ggx.n_dot_v, surface.roughness);

    // How much the narrow cone, the wide one and the lobe itself count. The cones are raised clear of the horizon.
    vec2 rough = smoothstep(vec2(0.15, 0.3), vec2(0.4, 0.5), vec2(surface.roughness));
    vec3 shares = vec3(vec2(1.0 - rough.x, rough.x) * (1.0 - rough.y), rough.y);
    vec3 axis = unit(ggx_direction(surface.normal, to_eye, surface.roughness));
    axis = unit(axis + surface.normal * max(mix(0.3, 0.8, rough.x) - dot(axis, surface.normal), 0.0));

    Ambient sum = Ambient(vec3(0.0), vec3(0.0), vec2(0.0));
    vec2 in_cones = vec2(0.0);
    vec2 blocked_in_cones = vec2(0.0);
    for (int i = 0; i < PATCHES; ++i) {
        vec3 to_light = patch_directions[i].xyz;
        float n_dot_l = max(dot(surface.normal, to_light), 0.0);
        float cosine = n_dot_l > 0.0 ? max(dot(axis, to_light), 0.0) : 0.0;
        float wide = square(cosine * cosine * cosine);
        vec2 cones = vec2(square(square(square(wide))), wide);
        float lobe = shares.z * ggx_lobe(ggx, n_dot_l, half_length2_of(to_light, to_eye)) * n_dot_l / albedo;
        float seen = patch_visibility(i, surface);
        sum.diffuse += patch_lights[i].rgb * (seen * n_dot_l / pi);
        sum.specular += patch_lights[i].rgb * (seen * lobe);
        in_cones += patch_lights[i].w * seen * cones;
        blocked_in_cones += patch_lights[i].w * (1.0 - seen) * cones;
        sum.blocked += patch_directions[i].w * (1.0 - seen) * vec2(n_dot_l / pi, lobe);
    }
    vec2 unshadowed = max(textureLod(patch_sums, panorama_uv(axis), 0.0).rg, 1e-20);
    sum.specular += ambient.specular * dot(shares.xy, in_cones / unshadowed);
    sum.blocked.y += dot(shares.xy, blocked_in_cones / unshadowed);
    ambient = sum;
#endif
}
