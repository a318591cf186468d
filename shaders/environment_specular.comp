// The mean over a GGX lobe that is seen head-on. Each sample reads the mip whose texels are as large as its share of
// the lobe: Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling", 2008.
#include "environment_cube.glsl"

uniform samplerCube environment_map;
uniform float roughness;
uniform int samples;
layout(rgba16f) writeonly uniform imageCube out_environment_specular;

void main() {
    int size = imageSize(out_environment_specular).x;
    mat3 around = basis_around(normalize(cube_point(own_texel(), size)));
    float source_size = float(textureSize(environment_map, 0).x);
    float alpha2 = square(square(roughness));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; ++i) {
        float share = (float(i) + 0.5) / float(samples);
        float spread = 1.0 + (alpha2 - 1.0) * share;
        float cos_l = 2.0 * (1.0 - share) / spread - 1.0; // twice as far from the normal as the half vector
        float angle = float(i) * 2.39996323;
        vec3 direction = around * vec3(vec2(cos(angle), sin(angle)) * sqrt(saturate(1.0 - cos_l * cos_l)), cos_l);
        float solid_angle = 4.0 * pi * alpha2 / (square(spread) * float(samples));
        float texels = source_size * max(sqrt(solid_angle * 6.0 / (4.0 * pi)), 1.0 / float(size));
        float unshadowed = max(cos_l, 0.0) / (abs(cos_l) + sqrt(mix(cos_l * cos_l, 1.0, alpha2)) + 1e-9); // Smith's
        sum += vec4(textureLod(environment_map, direction, log2(texels)).rgb, 1.0) * unshadowed;
    }
    imageStore(out_environment_specular, ivec3(gl_GlobalInvocationID), sum / sum.a);
}
