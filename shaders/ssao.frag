#include "ssao.glsl"

uniform sampler2D depth;
uniform float strength;
out uint out_ao_noisy;

// Whether `probe` is inside something that rises from the surface at `center`, and how much that answer counts.
vec2 occlusion_at(vec3 probe, vec3 center, vec3 normal) {
    float w = clip_from_view[2].w * probe.z + clip_from_view[3].w;
    vec2 uv = probe.xy * vec2(clip_from_view[0].x, clip_from_view[1].y) * (0.5 / max(w, 1e-20)) + 0.5;
    vec2 pixel = floor(clamp(uv * view_size, vec2(0.0), view_size - 1.0));
    vec3 seen = view_position((pixel + 0.5) / view_size, texelFetch(depth, ivec2(pixel), 0).r);
    vec3 offset = (seen - center) / radius;
    float behind = saturate((seen.z - probe.z) / (0.3 * radius) + 0.5); // a soft edge leaves less noise
    float risen = saturate(dot(offset, normal) * 20.0 - 0.4);           // so no plane shades itself
    float in_range = saturate((4.0 - dot(offset, offset)) / 2.0);
    // What floats far in front occludes nothing, but it hides what might.
    return vec2(behind * risen * in_range, 1.0 - 0.8 * behind * risen * (1.0 - in_range));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 pixel = texel * 2;
    float raw = texelFetch(depth, pixel, 0).r;
    vec3 center = view_position((vec2(pixel) + 0.5) / view_size, raw);
    mat3 hemisphere = basis_around(view_normal(depth, pixel, raw));

    // A spiral of equal areas on the unit disc, lifted to the hemisphere, is cosine-weighted. Each texel of a 4x4
    // block takes another sixteenth of it, and the blur puts them together.
    const float golden_angle = 2.39996323;
    const mat2 next_turn = mat2(cos(golden_angle), sin(golden_angle), -sin(golden_angle), cos(golden_angle));
    int part = bayer_index(texel);
    vec2 heading = vec2(cos(float(part) * pi / 8.0), sin(float(part) * pi / 8.0));
    float shift = (float(part * 7 & 15) + 0.5) / 16.0;
    vec2 occlusion = vec2(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        float area = (float(i) + shift) / float(SAMPLES);
        float reach = radius * (1.0 - 0.8 * square(fract(float(i) * 0.7548777 + shift)));
        vec3 direction = hemisphere * vec3(heading * sqrt(area), sqrt(1.0 - area));
        occlusion += occlusion_at(center + direction * reach, center, hemisphere[2]);
        heading = next_turn * heading;
    }
    float openness = raw > 0.0 ? pow(max(1.0 - occlusion.x / occlusion.y, 0.02), strength) : 1.0;
    out_ao_noisy = pack_openness(-center.z, openness);
}
