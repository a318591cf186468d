#include "common/gbuffer.glsl"
#include "common/lighting.glsl"

uniform sampler2D color;
uniform int steps;
out vec4 out_reflections; // what is to be added to `color`

const float thickness = 0.02; // of its distance: how deep anything on the screen is taken to be

// As uv and raw depth, both of which change evenly along a line on the screen.
vec3 on_screen(vec3 position) {
    vec4 clip = clip_from_world * vec4(position, 1.0);
    return vec3(clip.xy * 0.5 / clip.w + 0.5, clip.z / clip.w);
}

// How far a point is behind what the screen shows there, as a share of its distance.
float behind(vec3 point) {
    return 1.0 - view_depth(textureLod(depth, point.xy, 0.0).r) / view_depth(point.z);
}

vec4 trace(Surface surface) {
    vec3 ray = reflect(-direction_to_eye(surface.position), surface.normal);
    float here = dot(depth_plane, vec4(surface.position, 1.0));
    float reach = min(scene_size, 0.9 * here / max(-dot(depth_plane.xyz, ray), 1e-6)); // it stays in front of the eye
    vec3 start = on_screen(surface.position + surface.normal * (0.002 * here));
    vec3 way = on_screen(surface.position + ray * reach) - start;
    vec2 to_edge = (step(0.0, way.xy) - start.xy) / (way.xy + 1e-12);
    way *= min(1.0, min(to_edge.x, to_edge.y));

    // Where the ray gets as deep as the last thing seen before its next step, it stops there too, or it might pass through.
    vec2 between = vec2(0.0);
    float meets = -1.0;
    bool crossed = false;
    for (int i = 1; i <= steps && !crossed;) {
        float next = square(float(i) / float(steps));
        bool early = meets > between.y && meets < next;
        between = vec2(between.y, early ? meets : next);
        vec3 point = start + way * between.y;
        float seen = textureLod(depth, point.xy, 0.0).r;
        float gap = 1.0 - view_depth(seen) / view_depth(point.z);
        float stride = abs(1.0 - view_depth(start.z + way.z * between.x) / view_depth(point.z));
        crossed = gap > 0.0 && gap < thickness + stride;
        meets = early ? -1.0 : (0.999 * seen - start.z) / way.z;
        if (!early) ++i;
    }
    if (!crossed) return vec4(0.0);
    for (int i = 0; i < 6; ++i) {
        float middle = 0.5 * (between.x + between.y);
        between = behind(start + way * middle) > 0.0 ? vec2(between.x, middle) : vec2(middle, between.y);
    }
    vec3 hit = start + way * between.y;
    vec3 hit_normal = unpack_normal(texelFetch(gbuffer_normal, ivec2(hit.xy * view_size), 0).xyz);
    vec2 inside = smoothstep(0.0, 0.05, min(hit.xy, 1.0 - hit.xy));
    float sure = inside.x * inside.y * (1.0 - smoothstep(0.3 * thickness, thickness, behind(hit))) * step(dot(hit_normal, ray), 0.2);
    return vec4(textureLod(color, hit.xy, 0.0).rgb, sure);
}

vec3 as_it_arrives(Reflector reflector, Surface surface) {
    vec3 radiance = reflected_ambient(reflector);
    RUN_RADIANCE_HOOKS
    return radiance;
}

// Both sums go through the lighting's own functions, so the difference is exactly what the hit changes.
void main() {
    Surface surface = gbuffer_surface(ivec2(gl_FragCoord.xy));
    out_reflections = vec4(0.0);
    float sharp = 1.0 - smoothstep(0.12, 0.3, surface.roughness);
    if (sharp == 0.0) return;
    Reflector reflector = reflector_of(surface, direction_to_eye(surface.position));
    vec3 before = as_it_arrives(reflector, surface);
    traced = trace(surface) * vec4(1.0, 1.0, 1.0, sharp);
    out_reflections.rgb = max(as_it_arrives(reflector, surface) - before, -texelFetch(color, ivec2(gl_FragCoord.xy), 0).rgb);
}
