// What is seen through a material with transmission: the picture so far, where the line of sight meets it.
#include "common/depth.glsl"
#include "common/environment_lookup.glsl"
#include "common/lighting.glsl"
#include "common/mesh.glsl"

uniform sampler2D behind;
uniform sampler2D opaque_depth;
uniform sampler2D glass_backs;
uniform sampler2D glass_back_depth;

struct Sight {
    vec3 from;
    vec3 along;
};

// Bends the line of sight into a body and out again, at the back face that it finds in the view. Where there is none,
// the body is a slab. After Wyman, "An Approximate Image-Space Approach for Interactive Refraction", 2005.
Sight through_the_body(Surface surface, Sight sight) {
    vec3 inside = refract(sight.along, surface.normal, 1.0 / surface.ior);
    vec3 outward = -surface.normal;
    float path = surface.thickness;
#ifdef HAS_GLASS_BACKS
    vec2 uv = gl_FragCoord.xy / view_size;
    for (int i = 0; i < 3; ++i) { // each round meets the plane of the face that the last one led to
        float raw = textureLod(glass_back_depth, uv, 0.0).r;
        vec3 normal = unit(textureLod(glass_backs, uv, 0.0).xyz);
        float reach = dot(world_position(uv, raw) - sight.from, normal) / max(dot(inside, normal), 0.2);
        if (raw == 0.0 || reach <= 0.0) break;
        path = reach;
        outward = normal;
        uv = uv_in_view(sight.from + inside * path);
    }
#endif
    vec3 beyond = refract(inside, -outward, surface.ior);
    // What the back face mirrors goes on through the body, and is taken to leave it as it came.
    return Sight(sight.from + inside * path, beyond != vec3(0.0) ? beyond : sight.along);
}

// Where in the view the line of sight ends, going by the depth that it passes over. z is 0 where the picture doesn't
// show that: outside it, or behind something that stands in front of the glass.
vec3 end_in_view(Sight sight) {
    float start = dot(depth_plane, vec4(sight.from, 1.0));
    float advance = max(dot(depth_plane.xyz, sight.along), 1e-3);
    vec2 uv = uv_in_view(sight.from);
    float raw = textureLod(opaque_depth, uv, 0.0).r;
    for (int i = 0; i < 2; ++i) {
        float reach = raw == 0.0 ? 1e3 * scene_size : (view_depth(raw) - start) / advance;
        if (reach > 0.0) uv = uv_in_view(sight.from + sight.along * reach);
        raw = textureLod(opaque_depth, uv, 0.0).r;
    }
    float inside = saturate(20.0 * (0.55 - max(abs(uv.x - 0.5), abs(uv.y - 0.5))));
    return vec3(saturate(uv), raw > gl_FragCoord.z ? 0.0 : inside);
}

// The mean over a disc, from a spiral of taps in the mip whose texels fill it.
vec4 blurred_behind(vec2 uv, float pixels) {
#ifdef ROUGH_GLASS
    const float count = 8.0;
    float level = log2(max(0.7 * pixels, 1.0));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; ++i) {
        vec2 offset = vec2(cos(2.39996323 * i), sin(2.39996323 * i)) * sqrt(i / count);
        sum += textureLod(behind, uv + offset * pixels / view_size, level);
    }
    return sum / count;
#else
    return textureLod(behind, uv, 0.0);
#endif
}

vec3 light_from_behind(Surface surface) {
    Sight sight = Sight(surface.position, -direction_to_eye(surface.position));
    vec3 end = vec3(gl_FragCoord.xy / view_size, 1.0);
#ifdef MATERIAL_VOLUME
    sight = through_the_body(surface, sight);
    end = end_in_view(sight);
#endif
    // The blur is that of something a fixed share of the view's height behind, so that no outline shows in it.
    float roughness = transmitted_roughness(surface);
    vec4 seen = end.z * blurred_behind(end.xy, 0.2 * square(roughness) * view_size.y);
    float covered = background_is_alpha ? seen.a : end.z;
    return seen.rgb + (1.0 - covered) * environment_along(sight.along, 0.6 * roughness);
}

vec3 radiance_with_behind(Surface surface) {
#ifdef MATERIAL_TRANSMISSION
    surface.behind = light_from_behind(surface);
#endif
#ifdef MATERIAL_UNLIT
    return surface.emission;
#else
    return radiance_of(surface);
#endif
}
