// Copies any resource to the output: as it is, or made visible in the way that an AS_ macro says.
#include "depth.glsl"

#if defined(LAYERS)
uniform sampler2DArray source;
#elif defined(CUBE)
uniform samplerCube source;
#elif defined(INTEGERS)
uniform usampler2D source;
#else
uniform sampler2D source;
#endif
uniform float scale;
uniform vec2 depth_range;
in vec2 uv;
out vec4 out_output;

vec4 read_source() {
#ifdef LAYERS
    vec2 tiles = vec2(ceil(sqrt(float(LAYERS))));
    tiles.y = ceil(float(LAYERS) / tiles.x);
    vec2 tile = floor(vec2(uv.x, 1.0 - uv.y) * tiles);
    float layer = tile.y * tiles.x + tile.x;
    return layer < float(LAYERS) ? textureLod(source, vec3(fract(uv * tiles), layer), 0.0) : vec4(0.0);
#elif defined(CUBE)
    vec2 angles = (uv - 0.5) * vec2(2.0 * pi, pi); // as a panorama
    return textureLod(source, vec3(cos(angles.x), tan(angles.y), sin(angles.x)), 0.0);
#else
    bool same_size = textureSize(source, 0) == ivec2(target_size); // then no filter may touch the values
    return vec4(same_size ? texelFetch(source, ivec2(gl_FragCoord.xy), 0) : textureLod(source, uv, 0.0));
#endif
}

void main() {
    vec3 value = read_source().rgb * scale;
#if CHANNELS == 1
    value = value.rrr;
#endif
#if defined(AS_DEPTH)
    float share = (view_depth(value.r) - depth_range.x) / (depth_range.y - depth_range.x);
    value = vec3(value.r > 0.0 ? 1.0 - 0.9 * sqrt(saturate(share)) : 0.0);
#elif defined(AS_DIRECTION)
    value = value * 0.5 + 0.5;
#elif defined(AS_LIGHT)
    value = encode_srgb(value);
#endif
    out_output = vec4(value, 1.0);
}
