#include "common/math.glsl"
#include "common/view.glsl"

uniform sampler2D cloud_noise;
uniform vec2 clouds_origin; // of the camera, in the map
uniform float clouds_scale; // the map's share that is as wide as the layer is high
uniform float clouds_cover;
uniform vec3 clouds_to_light;
uniform vec3 clouds_light; // exposed

// Above 0 within a cloud. The noise has a mean of a half, and a spread of about an eighth.
float cloud_at(vec2 at, float detail) {
    return texture(cloud_noise, at, -1.0).r + detail - (0.5 + 0.42 * (0.5 - clouds_cover));
}

void clouds(inout vec3 radiance, vec3 direction) {
    vec2 reach = direction.xz / (max(direction.y, 0.0) + 0.09) * clouds_scale; // the layer follows the Earth's curve
    vec2 at = clouds_origin + reach;
    float detail = 0.22 * (texture(cloud_noise, mat2(5.0, 2.0, -2.0, 5.0) * at, -1.0).r - 0.5);
    float thickness = max(cloud_at(at, detail), 0.0) * step(1e-4, clouds_cover);
    float towards_light = max(cloud_at(at + 0.018 * clouds_to_light.xz + 0.03 * reach, 0.5 * detail), 0.0);

    // Thin edges near the sun scatter its light on, and thick cloud glows evenly.
    float nearness = square(square(square(dot(direction, clouds_to_light) * 0.5 + 0.5)));
    vec3 lit = clouds_light * (0.2 * exp(-9.0 * towards_light) + 0.5 * nearness * exp(-16.0 * thickness));
    vec3 cloud = lit + mix(environment, min(radiance, 4.0 * environment), 0.35) * (0.55 + 0.6 * exp(-6.0 * thickness));
    float opacity = (1.0 - exp(-26.0 * thickness)) * smoothstep(0.01, 0.16, direction.y);
    radiance = mix(radiance, cloud * veil.a + veil.rgb, opacity);
}
