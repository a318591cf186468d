// The cosine-weighted mean of every texel of a small mip.
#include "environment_cube.glsl"

uniform samplerCube environment_map;
layout(rgba16f) writeonly uniform imageCube out_environment_diffuse;

const int size = 16;

void main() {
    vec3 normal = normalize(cube_point(own_texel(), imageSize(out_environment_diffuse).x));
    float level = log2(float(textureSize(environment_map, 0).x / size));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6 * size * size; ++i) {
        vec3 point = cube_point(vec3(i % size, i / size % size, i / (size * size)) + 0.5, size);
        // A texel's solid angle falls with the cube of its distance, and the fourth power makes `point` a direction.
        float weight = max(dot(normal, point), 0.0) / square(dot(point, point));
        sum += vec4(textureLod(environment_map, point, level).rgb, 1.0) * weight;
    }
    imageStore(out_environment_diffuse, ivec3(gl_GlobalInvocationID), sum / sum.a);
}
