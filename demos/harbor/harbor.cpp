// The showcase: a fishing town in the evening sun, which needs every stage of the pipeline `game`.
#include "kit.hpp"

#include <lamina/app/demo.hpp>
#include <lamina/scene/staging.hpp>

namespace lamina::demos::harbor {
namespace {

constexpr double flight_seconds = 60;

// Out over the boats, round the lighthouse, and back above the quay.
Camera fly_through(Scene& scene) {
    const auto path = [](double t) {
        const double angle = 2 * pi * t;
        const dvec3 eye(-22 + 30 * std::cos(angle) - 12 * std::sin(angle), 13 - 8.5 * std::cos(angle + 0.6),
                        -58 + 50 * std::sin(angle + 0.9));
        const dvec3 target(14 - 22 * square(std::sin(angle / 2)) * std::cos(angle), 9, -85 - 22 * std::cos(angle));
        return place(eye) * dmat4(looking_along(target - eye));
    };
    const dmat4 start = path(0);
    return {.name = "flight",
            .eye = start[3],
            .target = start * dvec4(0, 0, -40, 1),
            .fov = 50,
            .mount = add_motion(scene, flight_seconds, path)};
}

StagedScene harbor() {
    // This sun and sky are for pipelines without `atmosphere`.
    const vec3 to_sun = normalize(vec3(-0.6f, 0.2f, -0.78f));
    Scene scene{
        .lights =
            {{.kind = LightKind::directional, .color = {1, 0.7f, 0.42f}, .intensity = 4.5f, .direction = -to_sun}},
        .environment = vec3(0.6f),
        .panorama = daylight_sky(to_sun),
        .water = Water{.wave_height = 0.1f, .wave_length = 4.5f},
        .atmosphere =
            Atmosphere{
                .hour = 17.15f, .north = glm::radians(66.f), .sun = 6, .haze = 1.2f, .fog = 0.0009f, .fog_height = 28},
        .clouds = Clouds{.cover = 0.46f, .wind = {40, 10}}};
    Site site{scene, Stock(scene)};
    add_coast(site, add_town(site));
    add_piers(site);
    add_boats(site);
    scene.cameras = {{.name = "pier", .eye = {0.05, 2.35, 0.15}, .target = {0.6, 1.7, -30}, .fov = 50},
                     {.name = "skin", .eye = {-0.75, 1.95, -3.75}, .target = {0.85, 1.78, -3.4}, .fov = 34},
                     {.name = "metal", .eye = {1.55, 2, -2.3}, .target = {2.35, 1.65, -3.45}, .fov = 36},
                     {.name = "glass", .eye = {1.05, 1.5, -1.65}, .target = {1.55, 1.36, -2.6}, .fov = 34},
                     {.name = "shore", .eye = {0.5, 3.2, -6}, .target = {-5.5, 0, -12}, .fov = 42},
                     {.name = "mirror", .eye = {-14, 1.6, -52}, .target = {22, 5, -62}, .fov = 45},
                     {.name = "shafts", .eye = {-23.3, 2.2, -75.3}, .target = {-44, 10, -108}, .fov = 45},
                     {.name = "town", .eye = {-52, 26, -18}, .target = {22, 10, -85}, .fov = 40},
                     fly_through(scene)};
    return {.scene = std::move(scene),
            .pipeline = "game",
            .settings = {"shadows.size=1024", "shadows.first=5", "shadows.reach=200", "exposure.compensation=0.7",
                         "ssao.radius=0.7", "minimap.range=150", "transparency.glass_layers=1"},
            .controls = {"atmosphere.hour", "atmosphere.fog", "clouds.cover", "water.wave_height"}};
}
LAMINA_SCENE(harbor, "harbor", "A whole game frame: water, sky, skin and reflections; its hour goes on into the night");

} // namespace
} // namespace lamina::demos::harbor
