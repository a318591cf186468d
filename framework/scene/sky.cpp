// A painter's sky: gradients, a glow and a layer of noise, with no physics.
#include <lamina/scene/noise.hpp>
#include <lamina/scene/staging.hpp>

namespace lamina {

std::shared_ptr<const Panorama> daylight_sky(vec3 to_sun) {
    to_sun = normalize(to_sun);
    const float day = glm::smoothstep(0.f, 0.45f, to_sun.y);
    const vec3 zenith = mix(vec3(0.07f, 0.11f, 0.3f), vec3(0.17f, 0.34f, 0.78f), day);
    const vec3 glow = mix(vec3(1.6f, 0.62f, 0.2f), vec3(1, 0.92f, 0.78f), day);
    return std::make_shared<Panorama>(1024, [&](vec3 direction) {
        const float towards_sun = std::max(dot(direction, to_sun) * 0.5f + 0.5f, 0.f);
        const float halo = std::pow(towards_sun, 10.f);
        const vec3 dusk = mix(vec3(0.42f, 0.34f, 0.44f), vec3(1.1f, 0.55f, 0.26f), square(square(towards_sun)));
        const vec3 horizon = mix(dusk, vec3(0.72f, 0.79f, 0.88f), day);
        if (direction.y < 0)
            return mix(vec3(0.09f, 0.11f, 0.15f) * (0.3f + 0.7f * day), horizon, std::exp(7 * direction.y));

        const vec3 clear =
            mix(zenith, horizon, std::exp(-4.5f * direction.y)) + glow * (0.3f * halo + 2 * std::pow(halo, 40.f));
        const vec2 overhead = vec2(direction.x, direction.z) / (direction.y + 0.18f); // on a sagging sheet of cloud
        const float density = noise(overhead * vec2(0.07f, 0.11f), 16, 5);
        const float cover = glm::smoothstep(0.5f, 0.72f, density) * glm::smoothstep(0.f, 0.14f, direction.y);
        const vec3 cloud =
            (mix(horizon, vec3(1), day) + glow * 0.7f * halo) * (1.25f - 0.9f * std::max(density - 0.5f, 0.f));
        return mix(clear, cloud, 0.9f * cover);
    });
}

} // namespace lamina
