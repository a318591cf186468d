#include <lamina/base/random.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

// The mean illuminance over the part of the scene that lamps light, taking each to light a patch half its reach away.
double lamp_illuminance(const Scene& scene, const Bounds& bounds) {
    const double radius = bounds.diagonal() / 2;
    double total = 0;
    double lit_share = 0;
    for (const Light& light : scene.lights) {
        if (light.kind == LightKind::directional) continue;
        double reach = std::max(radius, distance(light.position, bounds.center()));
        if (!scene.cameras.empty()) { // a lamp on a vast plain is seen from near by
            const Camera& camera = scene.cameras.front();
            const double near_by =
                std::max({distance(light.position, camera.eye), distance(light.position, camera.target),
                          distance(light.position, clamp(light.position, bounds.low, bounds.high))});
            reach = std::clamp(2 * near_by, reach / 100, reach);
        }
        if (light.range > 0) reach = std::min<double>(reach, light.range);
        const double share = square(std::min(reach / radius, 1.0));
        total += largest(light.color) * light.intensity / square(reach / 2) * share;
        lit_share += share;
    }
    return total == 0 ? 0 : total / std::min(lit_share, 1.0);
}

// A thin, opaque ring that touches its neighbours when it is repeated.
Image ring_pattern() {
    constexpr int side = 256;
    Image image{ivec2(side)};
    for (int i = 0; i < side * side; ++i) {
        const float off_ring = std::abs(length(vec2(i % side, i / side) + 0.5f - side / 2.f) - 0.485f * side);
        image.pixels.emplace_back(255, 255, 255, 255 * std::clamp(4 - off_ring, 0.f, 1.f));
    }
    return image;
}

} // namespace

Light daylight_sun() {
    return {.kind = LightKind::directional,
            .color = {1, 0.94f, 0.84f},
            .intensity = 4.5f,
            .direction = normalize(vec3(0.3f, -0.8f, -0.52f))};
}

Camera framing_camera(const Bounds& bounds, double aspect, double fov) {
    constexpr double margin = 1.08;
    const dmat3 axes = looking_along({-0.5, -0.28, -1});
    const dvec2 slope = std::tan(glm::radians(fov) / 2) / margin * dvec2(aspect, 1);
    double distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 seen = (bounds.corner(corner) - bounds.center()) * axes;
        distance = std::max({distance, seen.z + std::abs(seen.x) / slope.x, seen.z + std::abs(seen.y) / slope.y});
    }
    return {.eye = bounds.center() + axes[2] * distance, .target = bounds.center(), .fov = fov};
}

double illuminance_of_lights(const Scene& scene, const Bounds& bounds) {
    double illuminance = lamp_illuminance(scene, bounds);
    for (const Light& light : scene.lights)
        if (light.kind == LightKind::directional) illuminance += largest(light.color) * light.intensity;
    return illuminance;
}

float base_exposure(const Scene& scene, const Bounds& bounds) {
    double white = illuminance_of_lights(scene, bounds) / pi +
                   largest(scene.mean_environment()); // the radiance of a white surface

    float glow = 0;
    for (const Material& material : scene.materials)
        glow = std::max(glow, largest(material.emission));
    constexpr double headroom = 4096; // what glows must not overflow
    white = white > 0 ? std::max(white, glow / headroom) : glow;
    return white > 0 ? static_cast<float>(1 / std::max(white, 1e-30)) : 1;
}

double usual_lamp_range(const Bounds& bounds) {
    return 0.08f * static_cast<float>(bounds.diagonal());
}

std::vector<Light> with_scattered_lamps(const Scene& scene, const Bounds& bounds, size_t count, double radius) {
    if (count == 0) return scene.lights;
    constexpr float lamps_at_full_range = 1024; // more get smaller, so that each can still be told apart
    const auto lamps = static_cast<float>(count);
    const auto range = static_cast<float>(
        radius > 0 ? radius : usual_lamp_range(bounds) * std::cbrt(std::min(lamps_at_full_range / lamps, 1.f)));
    const vec3 half = max(vec3(bounds.extent()) * 0.5f, range * 0.5f); // a flat scene gets lamps above it
    const float overlap = lamps * (4 * pi / 3) * (range / half.x) * (range / half.y) * (range / half.z) / 8;
    const float intensity = 0.7f * square(range) / (base_exposure(scene, bounds) * std::sqrt(std::max(overlap, 1.f)));

    Random random(1);
    std::vector<Light> lights = scene.lights;
    for (size_t i = 0; i < count; ++i) {
        Light& light = lights.emplace_back();
        light.color = rainbow(random.between(0, 1), 0.9f);
        light.intensity = intensity;
        light.position = bounds.center() + dvec3(random.between(-half, half));
        light.range = range;
        light.orbit.u = random.between(vec3(-range), vec3(range)) * vec3(0.4f, 0.1f, 0.4f);
        light.orbit.v = cross(light.orbit.u, vec3(0, 1, 0));
        light.orbit.speed = random.between(0.3f, 1);
    }
    return lights;
}

void add_screens(Scene& scene, const Camera& camera, double aspect, int count) {
    if (count == 0) return;
    constexpr double margin = 1.2; // the camera may turn a little
    const Bounds bounds = bounds_of(scene);
    const dmat3 axes = looking_along(camera.target - camera.eye, camera.up);
    const double to_scene = distance(camera.eye, clamp(camera.eye, bounds.low, bounds.high));
    const double thickness = 0.05 * bounds.diagonal(); // of them all
    const double nearest = std::max({to_scene - 1.4 * thickness, 0.4 * thickness, 2 * camera.near_plane});

    Material material{.base_color = {0.8f, 0.7f, 0.5f, 1}, .alpha_mode = AlphaMode::mask};
    material.base_color_map.image = scene.add(ring_pattern());
    const size_t wire = scene.add(material);
    for (int screen = 0; screen < count; ++screen) {
        const double depth = nearest + thickness * screen / count;
        const double half = margin * (camera.orthographic_height > 0 ? camera.orthographic_height / 2
                                                                     : depth * std::tan(glm::radians(camera.fov) / 2));
        Mesh mesh = shapes::plane();
        for (vec2& uv : mesh.uvs)
            uv = (uv * vec2(aspect, 1) + 0.13f * static_cast<float>(screen)) * static_cast<float>(3 + screen % 3);
        scene.add(scene.add(std::move(mesh)), wire,
                  place(camera.eye - depth * axes[2]) * dmat4(axes) *
                      place({0, 0, 0}, {half * aspect, 1, half}, 90, {1, 0, 0}));
    }
}

vec3 rainbow(float hue, float saturation) {
    const vec3 pure = clamp(abs(fract(hue + vec3(0, 2, 1) / 3.f) * 6.f - 3.f) - 1.f, 0.f, 1.f);
    return mix(vec3(1), pure * pure, saturation);
}

} // namespace lamina
