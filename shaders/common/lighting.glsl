// For the fragment shader of a `lit` step: radiance_of() gathers all the light that a surface sends to the eye.
#include "lamps.glsl"
#include "light_lists.glsl"
#include "reflectance.glsl"
#include "view.glsl"

#if SUN_COUNT > 0
uniform vec3 sun_directions[SUN_COUNT];
uniform vec3 sun_colors[SUN_COUNT];
#endif
uniform sampler2D ao;

#include "hooks/light"
#include "hooks/radiance"

vec3 reflected_after_hooks(Reflector reflector, Arrival light, Surface surface) {
    RUN_LIGHT_HOOKS
    return reflected(reflector, light);
}

vec3 radiance_of(Surface surface) {
    Reflector reflector = reflector_of(surface, direction_to_eye(surface.position));

    float openness = surface.occlusion;
#if defined(HAS_AO) && !defined(MATERIAL_BLEND) // `ao` is that of the opaque surface behind
    openness = min(openness, textureLod(ao, gl_FragCoord.xy / target_size, 0.0).r);
#endif
    vec3 radiance = surface.emission + environment * openness * environment_albedo(reflector, surface);

#if SUN_COUNT > 0
    for (int sun = 0; sun < SUN_COUNT; ++sun)
        radiance += reflected_after_hooks(reflector, Arrival(sun_directions[sun], sun_colors[sun], sun), surface);
#endif
#ifdef HAS_LAMPS
    ivec2 pairs = pairs_at(ivec2(gl_FragCoord.xy * (view_size / target_size)), surface.position);
    for (int pair = pairs.x; pair < pairs.y; ++pair) {
        ivec2 two = lamp_pair(pair);
        radiance += reflected_after_hooks(reflector, arrival_from(lamp_at(two.x), surface.position), surface);
        radiance += reflected_after_hooks(reflector, arrival_from(lamp_at(two.y), surface.position), surface);
    }
#endif
    RUN_RADIANCE_HOOKS
    return min(radiance, largest_half);
}
