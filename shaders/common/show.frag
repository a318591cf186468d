// Copies any texture to the output: as it is, or made visible. `Look` in framework/render/texture_view.hpp says how.
#include "depth.glsl"

#if defined(VOLUME) && defined(INTEGERS)
uniform usampler3D source;
#elif defined(VOLUME)
uniform sampler3D source;
#elif defined(LAYERS) && defined(INTEGERS)
uniform usampler2DArray source;
#elif defined(LAYERS)
uniform sampler2DArray source;
#elif defined(CUBE)
uniform samplerCube source;
#elif defined(MULTISAMPLED)
uniform sampler2DMS source;
#elif defined(INTEGERS)
uniform usampler2D source;
#else
uniform sampler2D source;
#endif
uniform vec2 range;
uniform int channel;
uniform float level;
uniform int sample_index;
uniform vec2 depth_range;
in vec2 uv;
out vec4 out_output;

vec4 read_source() {
#ifdef LAYERS
    vec2 tile = floor(vec2(uv.x, 1.0 - uv.y) * vec2(ACROSS, DOWN));
    float layer = tile.y * float(ACROSS) + tile.x;
    if (layer >= float(LAYERS)) return vec4(0.0);
#ifdef VOLUME
    layer = (layer + 0.5) / float(LAYERS);
#endif
    return vec4(textureLod(source, vec3(fract(uv * vec2(ACROSS, DOWN)), layer), level));
#elif defined(CUBE)
    vec2 angles = (uv - 0.5) * vec2(2.0 * pi, pi); // as a panorama
    return textureLod(source, vec3(cos(angles.x), tan(angles.y), sin(angles.x)), level);
#elif defined(MULTISAMPLED)
    return texelFetch(source, ivec2(uv * vec2(textureSize(source))), sample_index);
#elif defined(FLIPPED)
    return vec4(textureLod(source, vec2(uv.x, 1.0 - uv.y), level));
#else
    bool same_size = textureSize(source, 0) == ivec2(target_size) && level == 0.0; // then no filter may touch the values
    return vec4(same_size ? texelFetch(source, ivec2(gl_FragCoord.xy), 0) : textureLod(source, uv, level));
#endif
}

void main() {
    vec4 texel = read_source();
    vec3 value = channel >= 0 ? vec3(texel[max(channel, 0)]) : CHANNELS == 1 ? texel.rrr : texel.rgb;
#if defined(AS_IDS)
    uint bits = textureLod(source, uv, 0.0).r * 2654435761u;
    value = unpackUnorm4x8(bits ^ bits >> 15).rgb;
#elif defined(AS_DISTANCE)
    float share = (view_depth(value.r) - depth_range.x) / (depth_range.y - depth_range.x);
    value = vec3(value.r > 0.0 ? 1.0 - 0.9 * sqrt(saturate(share)) : 0.0);
#elif defined(AS_DIRECTION)
    value = value * 0.5 + 0.5;
#endif
    value = (value - range.x) / (range.y - range.x);
#ifdef AS_LIGHT
    value = encode_srgb(value);
#endif
#ifdef KEEPS_ALPHA
    out_output = vec4(value, texel.a);
#else
    out_output = vec4(value, 1.0);
#endif
}
