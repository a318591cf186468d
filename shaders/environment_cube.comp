#include "environment_cube.glsl"

uniform sampler2D panorama;
layout(rgba16f) writeonly uniform imageCube out_environment_map;

// Four samples, so that a sun of one pixel keeps its energy.
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec3 texel = own_texel() + vec3(vec2(i & 1, i >> 1) * 0.5 - 0.25, 0.0);
        vec3 d = normalize(cube_point(texel, imageSize(out_environment_map).x));
        sum += textureLod(panorama, panorama_uv(d), 0.0).rgb;
    }
    imageStore(out_environment_map, ivec3(gl_GlobalInvocationID), vec4(sum / 4.0, 1.0));
}
