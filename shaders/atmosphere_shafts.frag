#undef SHADOWS_FILTER_SOFT // the blur that follows is wider
#include "atmosphere.glsl"
#include "common/depth.glsl"
#include "common/surface.glsl"

#include "hooks/light"

uniform sampler2D depth;
uniform int shaft_steps;
in vec2 uv;
out float out_shafts_noisy; // the share of the light scattered along this line of sight that is not in shadow

float sunlit(vec3 position) {
    Surface surface = grey_surface();
    surface.position = position;
    surface.normal = vec3(0.0);
    Arrival light = Arrival(air_to_light, vec3(1.0), 1.0, 0, -1, false);
    RUN_LIGHT_HOOKS
    return light.illuminance.g;
}

// Near things have little fog before them, so the farthest of the pixels decides.
void main() {
    vec4 raws = textureGather(depth, uv);
    vec3 end = world_position(uv, min(min(raws.x, raws.y), min(raws.z, raws.w)));
    vec3 start = seen_from(end);
    vec3 direction = -direction_to_eye(world_position(uv, 0.5));
    float far = min(distance(start, end), 1e5);
    if (direction.y < 0.0 && start.y > fog_shape.z) far = min(far, (fog_shape.z - start.y) / direction.y);
    float marched = min(far, 0.25 * scene_size);

    float offset = (float(bayer_index(ivec2(gl_FragCoord.xy))) + 0.5) / 16.0;
    float before = 1.0; // the transmittance so far
    float shaded = 0.0;
    for (int i = 0; i < shaft_steps; ++i) {
        vec2 places = (float(i) + vec2(offset, 1.0)) / float(shaft_steps);
        places *= places * marched;
        float after = exp(-fog_depth(start, start + direction * places.y));
        shaded += (before - after) * (1.0 - sunlit(start + direction * places.x));
        before = after;
    }
    out_shafts_noisy = 1.0 - shaded / max(1.0 - exp(-fog_depth(start, start + direction * far)), 1e-6);
}
