// For the fragment shader of a `lit` step: radiance_of() gathers all the light that a surface sends to the eye.
#include "ambient.glsl"
#include "lamps.glsl"
#include "light_lists.glsl"

#if SUN_COUNT > 0
uniform vec3 sun_directions[SUN_COUNT];
uniform vec3 sun_colors[SUN_COUNT];
#endif
uniform sampler2D lamp_light; // where a pass has summed the lamps without shadows already

#include "hooks/light"
#include "hooks/radiance"

vec3 reflected_after_hooks(Reflector reflector, Arrival light, Surface surface) {
    RUN_LIGHT_HOOKS
    return reflected(reflector, light);
}

vec3 radiance_of(Surface surface) {
    Reflector reflector = reflector_of(surface, direction_to_eye(surface.position));
#ifdef MATERIAL_CLEARCOAT
    surface.emission *= reflector.under_coat;
#endif
    vec3 radiance = surface.emission + reflected_ambient(reflector);

#if SUN_COUNT > 0
    for (int sun = 0; sun < SUN_COUNT; ++sun) {
        Arrival light = Arrival(sun_directions[sun], sun_colors[sun], 1.0, sun, -1, false);
        radiance += reflected_after_hooks(reflector, light, surface);
    }
#endif
#if SHADOWED_LAMPS > 0
    for (int lamp = 0; lamp < SHADOWED_LAMPS; ++lamp) {
        Arrival light = arrival_from(lamp, surface.position);
        light.shadowed = true;
        radiance += reflected_after_hooks(reflector, light, surface);
    }
#endif
#if defined(HAS_LAMP_LIGHT)
    radiance += texelFetch(lamp_light, ivec2(gl_FragCoord.xy), 0).rgb;
#elif defined(HAS_LAMPS)
    ivec2 pairs = pairs_at(ivec2(gl_FragCoord.xy * (view_size / target_size)), surface.position);
    for (int pair = pairs.x; pair < pairs.y; ++pair) {
        ivec2 two = lamp_pair(pair);
        Arrival first = arrival_from(two.x, surface.position); // both up front, so that their waits overlap
        Arrival second = arrival_from(two.y, surface.position);
        radiance += reflected_after_hooks(reflector, first, surface) + reflected_after_hooks(reflector, second, surface);
    }
#endif
    RUN_RADIANCE_HOOKS
    return min(radiance, largest_half);
}
