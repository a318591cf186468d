// The cosine-weighted mean of every texel of a small mip. Alpha is how much brighter the hemisphere's plain mean is.
#include "environment_cube.glsl"

uniform samplerCube environment_map;
layout(rgba16f) writeonly uniform imageCube out_environment_diffuse;

const int size = 16;

void main() {
    vec3 normal = normalize(cube_point(own_texel(), imageSize(out_environment_diffuse).x));
    float level = log2(float(textureSize(environment_map, 0).x / size));
    vec4 sum = vec4(0.0);
    vec2 plain = vec2(0.0);
    for (int i = 0; i < 6 * size * size; ++i) {
        vec3 point = cube_point(vec3(i % size, i / size % size, i / (size * size)) + 0.5, size);
        float nearness = inversesqrt(dot(point, point));
        float cosine = dot(normal, point) * nearness;
        vec4 light = vec4(textureLod(environment_map, point, level).rgb, 1.0) * (nearness * nearness * nearness);
        sum += light * max(cosine, 0.0);
        plain += vec2(luminance(light.rgb), light.a) * saturate(0.5 + 4.0 * cosine); // a texel is about 1/8 wide
    }
    sum /= sum.a;
    sum.a = min(plain.x / max(plain.y * luminance(sum.rgb), 1e-9), 4.0);
    imageStore(out_environment_diffuse, ivec3(gl_GlobalInvocationID), sum);
}
