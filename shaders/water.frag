#include "common/lighting.glsl"
#include "water.glsl"

uniform sampler2D below;
uniform float foam;
uniform vec3 deep_color;
uniform vec3 absorption; // per metre
in vec3 position;
out vec4 out_color;

// Finer and turned, by whole numbers, so that they still repeat with the map.
const mat2 to_ripples = mat2(5.0, 3.0, -3.0, 5.0);

void main() {
    vec2 at = in_wave_map(position);
    vec4 swell = texture(waves, at, -1.5);
    vec4 ripples = texture(waves, to_ripples * at, -1.5);
    float steepness = wave_height / map_width;
    vec2 slope = steepness * (swell.xy + ripples.xy * to_ripples * 0.14);
    float lost_slopes = square(steepness) * max(swell.w - dot(swell.xy, swell.xy) + 0.66 * (ripples.w - dot(ripples.xy, ripples.xy)), 0.0);

    // What lies below, unless the bent ray lands on something above the water.
    vec3 to_eye = direction_to_eye(position);
    vec2 uv = gl_FragCoord.xy / target_size;
    bool from_above = surface_height < 0.0;
    float raised = position.y - surface_height;
    vec4 straight = texelFetch(below, ivec2(gl_FragCoord.xy), 0);
    float deep_here = max(straight.a + raised, 0.0);
    float thickness = deep_here / max(abs(to_eye.y), 0.01);
    vec4 bent = textureLod(below, uv + uv_in_view(position + vec3(slope.x, 0.0, slope.y) * 0.5 * min(thickness, min(2.0, 0.3 * length(position)))) - uv_in_view(position), 0.0);
    vec4 bed = from_above && bent.a + raised > 0.0 ? bent : straight;

    // Light goes down to the bed and comes back along the refracted ray.
    float refracted_cosine = sqrt(1.0 - (1.0 - square(to_eye.y)) / square(1.333));
    vec3 passed = from_above ? exp(-absorption * max(bed.a + raised, 0.0) * (1.0 + 1.0 / refracted_cosine)) : vec3(1.0);

    float shallow = 1.0 - deep_here / max(foam, 1e-9);
    float froth = from_above && shallow > 0.0 ? smoothstep(0.45, 0.9, shallow + (ripples.z + 0.5 * swell.z) * min(4.0 * shallow, 1.0)) : 0.0;

    Surface surface = grey_surface();
    surface.position = position;
    surface.normal = normalize(vec3(-slope.x, 1.0, -slope.y)) * (from_above ? 1.0 : -1.0);
    surface.normal = normalize(surface.normal + to_eye * max(0.04 - dot(surface.normal, to_eye), 0.0)); // no wave shows its back
    surface.roughness = mix(sqrt(sqrt(0.0002 + lost_slopes)), 0.9, froth);
    surface.reflectance = vec3(0.02);
    surface.albedo = mix(deep_color * (1.0 - passed), vec3(0.8), froth);
    float fresnel = mix(0.02, 1.0, ggx_schlick_weight(saturate(dot(surface.normal, to_eye)), surface.roughness));
    surface.emission = bed.rgb * passed * (1.0 - fresnel) * (1.0 - froth);
    out_color = vec4(radiance_of(surface), 1.0);
}
