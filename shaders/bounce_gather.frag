// Sums the radiance that cosine-weighted rays meet, and in alpha their weights.
#include "common/depth.glsl"

uniform sampler2D bounce_source;
uniform sampler2D depth;
uniform sampler2D previous_bounce;
uniform int rays;
uniform int frame_index;
in vec2 uv;
out vec4 out_bounce;

const float steps = 16.0;

// Marches in strides that grow from `shortest` to the scene's size. All is in view space.
vec4 light_along(vec3 start, vec3 normal, vec3 direction, float shortest, float shift) {
    float growth = pow(max(scene_size / shortest, 2.0), 1.0 / steps);
    float reach = shortest * pow(growth, shift);
    for (float i = 0.0; i < steps; ++i, reach *= growth) {
        vec3 probe = start + direction * reach;
        vec4 clip = clip_from_view * vec4(probe, 1.0);
        if (any(greaterThanEqual(abs(clip.xy), clip.ww))) break;
        vec2 place = (floor((clip.xy / clip.w * 0.5 + 0.5) * view_size) + 0.5) / view_size;
        vec3 seen = view_position(place, textureLod(depth, place, 0.0).r);
        float sunk = seen.z - probe.z;
        if (sunk > 0.0 && sunk < reach && dot(seen - start, normal) > 0.05 * reach)
            return textureLod(bounce_source, place, log2(1.0 + 0.03 * length((place - uv) * view_size)));
    }
    return vec4(0.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 pixel = texel * 2;
    float raw = texelFetch(depth, pixel, 0).r;
    vec3 start = view_position((vec2(pixel) + 0.5) / view_size, raw);
    mat3 hemisphere = basis_around(view_normal(depth, pixel, raw));
    float pixel_size = 2.0 * (clip_from_view * vec4(start, 1.0)).w * view_from_clip[1].y / view_size.y;

    // What blocks the environment may not be in view. It is taken to be as bright as the surfaces around.
    float widest = float(textureQueryLevels(bounce_source) - 1);
    vec4 sum = 0.05 * (textureLod(bounce_source, uv, widest - 3.0) + 0.1 * textureLod(bounce_source, uv, widest));
    uint own_start = uint(texel.x) * 73856093u ^ uint(texel.y) * 19349663u;
    own_start *= own_start >> 15 | 1u;
    for (int ray = 0; ray < rays && raw > 0.0; ++ray) {
        // Roberts's low-discrepancy sequence, from another start for each texel.
        uint number = own_start + uint(frame_index * rays + ray);
        vec3 random = vec3(uvec3(3518319155u, 2882110345u, 2360945575u) * number) / 4294967296.0;
        float angle = 2.0 * pi * random.y;
        vec3 direction = hemisphere * vec3(vec2(cos(angle), sin(angle)) * sqrt(random.x), sqrt(1.0 - random.x));
        sum += light_along(start, hemisphere[2], direction, 3.0 * pixel_size, random.z) / float(rays);
    }

    // Earlier frames had fewer bounces, so they fade. Reading them between texels smooths the noise.
    vec2 aside = (vec2(frame_index & 1, frame_index >> 1 & 1) - 0.5) / target_size;
    float kept = float(frame_index) / float(frame_index + 2);
    out_bounce = frame_index > 0 ? sum + kept * textureLod(previous_bounce, uv + aside, 0.0) : sum;
}
