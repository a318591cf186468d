#include "common/math.glsl"
#include "common/view.glsl"

uniform vec3 air_rayleigh; // per metre
uniform float air_mie;
uniform vec3 fog_shape; // its extinction at its foot, 1 over its height, and where the foot is
uniform vec3 air_to_light;
uniform vec3 air_light; // exposed
uniform sampler2D shafts;

// Where the line of sight to a point starts.
vec3 seen_from(vec3 position) {
    vec3 start = eye.w == 0.0 ? position + eye.xyz * dot(depth_plane, vec4(position, 1.0)) : eye.xyz;
#ifdef VIEW_HAS_CLIP_PLANE // in a mirror, the air before it is counted when the mirror itself is drawn
    float below = -dot(clip_plane, vec4(start, 1.0));
    start = mix(start, position, saturate(below / max(below + dot(clip_plane, vec4(position, 1.0)), 1e-9)));
#endif
    return start;
}

// The integral of an extinction that falls exponentially with height. Below its foot there is as much as at it.
float fog_depth(vec3 from, vec3 to) {
    vec2 heights = max(vec2(from.y, to.y) - fog_shape.z, 0.0) * fog_shape.y;
    float rise = abs(heights.y - heights.x);
    float mean = rise > 1e-2 ? (1.0 - exp(-rise)) / rise : 1.0 - 0.5 * rise;
    return fog_shape.x * distance(from, to) * exp(-min(heights.x, heights.y)) * mean;
}

// Henyey and Greenstein's.
float forward_phase(float cosine, float asymmetry) {
    float spread = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - square(asymmetry)) / (4.0 * pi) * inversesqrt(spread) / spread;
}

// `radiance` as it arrives through so much air and fog. Both scatter all that they stop.
vec3 through_the_air(vec3 radiance, vec3 direction, float metres_of_air, float fog) {
    float cosine = dot(direction, air_to_light);
    float sunlit = 1.0;
#if defined(HAS_SHAFTS) && !defined(VIEW_IS_ASIDE)
    sunlit = textureLod(shafts, gl_FragCoord.xy / target_size, 0.0).r;
#endif
    vec3 molecules = air_rayleigh * metres_of_air;
    float droplets = air_mie * metres_of_air + fog;
    vec3 depth = molecules + droplets + 1e-9;
    vec3 phase = (molecules * (3.0 / (16.0 * pi)) * (1.0 + square(cosine)) + droplets * forward_phase(cosine, 0.6)) / depth;
    return mix(environment + air_light * sunlit * phase, radiance, exp(-depth));
}
