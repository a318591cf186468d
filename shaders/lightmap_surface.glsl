#include "common/lobes.glsl"
#include "common/view.glsl"

uniform sampler2D lightmap; // irradiance, and the share of the environment in view
uniform sampler2D lightmap_bounce; // the part of it that has bounced
uniform float lightmap_scale;

// Baked light leaves as emission, which is how it gets through a G-buffer. Only the front is baked: the back of a
// leaf is lit live, and takes the front's view of the environment.
void lightmap_surface(inout Surface surface, Fragment fragment) {
    vec4 baked = textureLod(lightmap, fragment.lightmap_uv, 0.0);
    surface.occlusion = min(surface.occlusion, baked.a);
    if (fragment.from_behind) return;
    float matt = surface.phong ? 1.0 : 0.96 * (1.0 - surface.metallic);
    surface.emission += surface.albedo * baked.rgb * (matt * lightmap_scale / pi);
#ifdef MATERIAL_PBR // a metal mirrors lights live, and the surfaces that hide the environment as one blur
    vec3 around = textureLod(lightmap_bounce, fragment.lightmap_uv, 0.0).rgb / max(1.0 - baked.a, 0.05);
    float n_dot_v = abs(dot(surface.normal, direction_to_eye(surface.position)));
    float hidden = 1.0 - specular_openness(baked.a, n_dot_v, surface.roughness);
    surface.emission += surface.albedo * around * (hidden * surface.metallic * lightmap_scale / pi);
#endif
    surface.baked = true;
}
