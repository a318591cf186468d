// Water, air and clouds.
#include "support/rendering.hpp"

#include <lamina/io/environment.hpp>

#include <numeric>

namespace lamina::test {
namespace {

using Outdoors = WithContext;

const Pipeline& sea() {
    static const Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "water"});
    return pipeline;
}

// A white, unlit bed under calm water that scatters nothing, and a black sky.
Scene calm_sea(double depth) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    scene.cameras[0] = {.eye = {0, depth + 3, 0}, .up = {0, 0, -1}, .fov = 2};
    scene.water = {depth, vec3(0), {0.2f, 0.5f, 0.8f}, 2, 0, 6, 0};
    return scene;
}

TEST_F(Outdoors, WaterAbsorbsOnTheWayDownAndUpByBeersLaw) {
    for (const float depth : {0.1f, 1.f, 3.f}) {
        const vec3 expected = pow(vec3(0.2f, 0.5f, 0.8f), vec3(2 * depth / 2)) * 0.98f;
        EXPECT_THAT(center_of(floats(calm_sea(depth), sea(), {33, 33})), IsNear(expected, 0.01)) << depth;
    }
}

TEST_F(Outdoors, WaterAbsorbsAlikeFromAfarAndAroundACameraThatIsInIt) {
    Scene scene = calm_sea(1);
    scene.cameras[0].eye.y = 900;
    scene.cameras[0].fov = 0.01;
    EXPECT_THAT(center_of(floats(scene, sea(), {33, 33})), IsNear(vec3(0.2f, 0.5f, 0.8f) * 0.98f, 0.01));
    scene = calm_sea(5);
    scene.cameras[0].eye.y = 2;
    EXPECT_THAT(center_of(floats(scene, sea(), {33, 33})), IsNear(vec3(0.2f, 0.5f, 0.8f), 0.01));
    scene.environment = vec3(1);
    scene.water->color = {0.1f, 0.2f, 0.3f};
    scene.cameras[0].target = {9, 1.9, 0};
    EXPECT_THAT(center_of(floats(scene, pipeline_of({"gbuffer", "deferred", "water", "skybox"}), {33, 33})),
                IsNear(scene.water->color, 0.01));
}

TEST_F(Outdoors, WaterMirrorsAsMuchAsFresnelsEquationsSay) {
    Scene scene = calm_sea(500);
    scene.environment = vec3(1);
    for (const double degrees : {0, 45, 70, 80}) {
        const double in = glm::radians(degrees);
        const dvec2 cosines(std::cos(in), std::cos(std::asin(std::sin(in) / 1.333)));
        const auto reflected = [](double a, double b) { return square((a - 1.333 * b) / (a + 1.333 * b)); };
        const double exact = (reflected(cosines.x, cosines.y) + reflected(cosines.y, cosines.x)) / 2;
        scene.cameras[0] = {.eye = {0, 500 + 5 * cosines.x, 5 * std::sin(in)}, .target = {0, 500, 0}, .fov = 2};
        // Schlick's approximation is up to a fifth off.
        EXPECT_NEAR(center_of(floats(scene, sea(), {33, 33})).g, exact, 0.2 * exact) << degrees;
    }
}

TEST_F(Outdoors, FoamLiesOnlyWhereItIsShallow) {
    const auto brightness = [](double depth) {
        Scene scene = calm_sea(depth);
        scene.materials[0].base_color = {0, 0, 0, 1};
        scene.environment = vec3(1);
        scene.water->foam = 0.3f;
        const FloatImage image = floats(scene, sea(), {32, 32});
        return std::reduce(image.pixels.begin(), image.pixels.end()).g / 1024;
    };
    EXPECT_GT(brightness(0.02), 0.4);
    EXPECT_LT(brightness(0.31), 0.03);
}

// A sea's significant height is four standard deviations of its surface.
TEST_F(Outdoors, WavesRaiseTheSurfaceByTheirHeight) {
    Scene scene = calm_sea(5);
    scene.water->wave_height = 0.4f;
    scene.cameras[0] = {.eye = {0, 8, 0}, .up = {0, 0, -1}, .fov = 130, .near_plane = 0.1};
    Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "water"});
    pipeline.set("water.tessellation", "64");
    dvec2 sums(0);
    const FloatImage depths = floats(scene, pipeline, {64, 64}, "depth");
    for (const vec4 raw : depths.pixels)
        sums += dvec2(3 - 0.1 / raw.r, square(3 - 0.1 / raw.r)) / 4096.0;
    EXPECT_NEAR(sums.x, 0, 0.03);
    EXPECT_NEAR(4 * std::sqrt(sums.y), 0.4, 0.08);
}

// What the air adds is the same before a black wall and a white one, so their difference is what it lets through.
TEST_F(Outdoors, FogAndAirFollowBeersLaw) {
    const vec3 clear_air = vec3(5.802e-6f, 13.558e-6f, 33.1e-6f) + 3.996e-6f; // Hillaire's, per metre
    for (const auto& [fog, wall] : std::vector<std::pair<float, dvec3>>{
             {0.02f, {0, 1, -10}}, {0.02f, {0, 1, -80}}, {0.02f, {0, 45, -60}}, {0, {0, 1, -20'000}}}) {
        const dvec3 eye(0, 1, 0);
        const auto seen = [&, density = fog, at = wall](float paint) {
            Scene scene{.cameras = {{.eye = eye, .target = at, .fov = 0.01}},
                        .water = Water{},
                        .atmosphere = Atmosphere{.hour = 12, .fog = density, .fog_height = 20}};
            add_unlit(scene, shapes::sphere(), vec3(paint), place(at, dvec3(1e-3 * length(at))));
            return center_of(floats(scene, pipeline_of({"gbuffer", "atmosphere", "deferred"}), {9, 9}));
        };
        double mean = 0;
        for (int step = 0; step < 1000; ++step)
            mean += fog * std::exp(-glm::mix(eye.y, wall.y, (step + 0.5) / 1000) / 20) / 1000;
        const vec3 passed = exp(-(clear_air + static_cast<float>(mean)) * static_cast<float>(distance(eye, wall)));
        EXPECT_THAT(seen(1) - seen(0), IsNear(passed, 0.005)) << wall.y << ", " << wall.z;
    }
}

// The sky over a floor that is too small to see.
Scene sky(const Atmosphere& atmosphere, dvec3 towards, double fov = 1) {
    Scene scene = seen_from_above({});
    scene.cameras[0] = {.eye = {0, 3, 0}, .target = dvec3(0, 3, 0) + towards, .fov = fov};
    scene.atmosphere = atmosphere;
    return scene;
}

TEST_F(Outdoors, TheSunStandsWhereTheHourAndTheLatitudePutIt) {
    for (const float hour : {9.f, 12.f, 16.f}) {
        const double turn = glm::radians(15.0 * (hour - 12));
        const double elevation = std::asin(std::cos(0.6) * std::cos(turn));
        const double west_of_south = std::atan2(std::sin(turn), std::cos(turn) * std::sin(0.6));
        const dvec3 to_sun(-std::sin(west_of_south), std::tan(elevation), std::cos(west_of_south));
        const FloatImage image = floats(sky({.hour = hour, .latitude = 0.6f}, to_sun, 8),
                                        pipeline_of({"environment", "gbuffer", "atmosphere", "skybox"}), {64, 64});
        EXPECT_LT(distance(centroid(image, [](vec4 color) { return color.r > 100; }), dvec2(32)), 0.5) << hour;
    }
}

// In thin air, the zenith has what one scattering gives: the sun's light, times the optical depth, times the phase.
TEST_F(Outdoors, TheZenithIsAsBlueAsRayleighsLawSaysAndTheSunsetRed) {
    const Pipeline pipeline = pipeline_of({"environment", "gbuffer", "atmosphere", "skybox"});
    const vec3 zenith = center_of(floats(sky({.hour = 12, .latitude = 0.7f, .haze = 0}, {0, 1, 0}), pipeline, {9, 9}));
    const vec3 once =
        6 * 8000.f * vec3(5.802e-6f, 13.558e-6f, 33.1e-6f) * (3 / (16 * pi) * (1 + square(std::cos(0.7f))));
    EXPECT_THAT(zenith / once, IsNear(vec3(1.2f), 0.2)); // light from the ground and from the rest of the sky adds
    const vec3 west = center_of(floats(sky({.hour = 17.9f}, {-1, 0.02, 0.2}), pipeline, {9, 9}));
    EXPECT_GT(west.r, 2 * west.b);
}

TEST_F(Outdoors, BothSkiesKeepUpWithTheScenesOwnLights) {
    const Pipeline pipeline = pipeline_of({"environment", "gbuffer", "atmosphere", "skybox"});
    for (const Light& light : {Light{.kind = LightKind::directional}, Light{.position = {0, 2, 0}}}) {
        for (const bool physical : {true, false}) {
            const auto zenith = [&](float intensity) {
                Scene scene = sky({.hour = 12}, {0, 1, 0.5});
                scene.lights.emplace_back(light).intensity = intensity;
                if (!physical) scene.atmosphere.reset();
                set_environment(scene, "sky");
                return center_of(floats(scene, pipeline, {9, 9}));
            };
            EXPECT_THAT(zenith(100'000) / zenith(1000), IsNear(vec3(100), 1)) << physical;
            EXPECT_THAT(zenith(0.1f) / zenith(0.001f), IsNear(vec3(1), 0.01)) << physical;
        }
    }
}

TEST_F(Outdoors, UnderARealSunTheNightIsNoBrighterThanUnderAFullMoon) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.atmosphere = {.hour = 23, .sun = 100'000};
    const float lux = pi * center_of(floats(scene, pipeline_of({"gbuffer", "atmosphere", "deferred"}), {9, 9})).g;
    EXPECT_GT(lux, 0.03);
    EXPECT_LT(lux, 0.3);
}

TEST_F(Outdoors, TheSkyDoesNotFollowLightsThatChange) {
    Scene scene = sky({.hour = 12}, {0, 1, 0.5});
    scene.lights = {{.intensity = 1000, .position = {0, 2, 0}}};
    const Pipeline pipeline = pipeline_of({"environment", "gbuffer", "atmosphere", "skybox"});
    Renderer renderer(scene);
    const vec3 before = center_of(floats(renderer, pipeline, scene.cameras[0], {9, 9}));
    renderer.scene().set_lights({{.intensity = 1000, .position = {50, 2, 0}}});
    EXPECT_THAT(center_of(floats(renderer, pipeline, scene.cameras[0], {9, 9})) / before, IsNear(vec3(1), 0.01));
}

TEST_F(Outdoors, ASeaFromASettingLooksAlikeAroundSmallModelsOfAnySize) {
    const auto around_a_ball_of = [](double radius) {
        Scene scene{.cameras = {{.eye = dvec3(0, 2, 4) * radius}}, .environment = vec3(1)};
        scene.add(scene.add(shapes::sphere()), scene.add(Material{}), place({}, dvec3(radius)));
        Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "water"});
        pipeline.set("water.level", "0");
        return picture(scene, pipeline, {128, 72});
    };
    EXPECT_GT(psnr(around_a_ball_of(1), around_a_ball_of(0.02)), 40);
}

TEST_F(Outdoors, LampsForTheNightComeOnAfterSunset) {
    const auto lamplight = [](float hour) {
        Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
        scene.atmosphere = {.hour = hour};
        const Pipeline pipeline = pipeline_of({"gbuffer", "atmosphere", "deferred"});
        const vec3 without = center_of(floats(scene, pipeline, {9, 9}));
        scene.lights = {{.intensity = pi, .position = {0, 1, 0}, .at_night = true}};
        return center_of(floats(scene, pipeline, {9, 9})) - without;
    };
    EXPECT_THAT(lamplight(17), IsNear(vec3(0), 0.002));
    EXPECT_THAT(lamplight(19), IsNear(vec3(1), 0.01));
}

// The sun is overhead, and a roof covers the nearer part of the way to a wall.
TEST_F(Outdoors, LightShaftsAreTheShareOfTheFogThatTheSunReaches) {
    constexpr float fog = 0.02f;
    Scene scene{.cameras = {{.eye = {0, 1, 0}, .target = {0, 1, -20}, .fov = 4}},
                .atmosphere = Atmosphere{.hour = 12, .latitude = 0, .fog = fog, .fog_height = 1e6}};
    add_unlit(scene, shapes::plane(), vec3(0), place(dvec3(0), dvec3(50)));
    add_unlit(scene, shapes::box(), vec3(0), place({0, 1, -21}));
    add_unlit(scene, shapes::plane(), vec3(0), place({0, 3, -3}, dvec3(5)));
    Pipeline pipeline = pipeline_of({"shadows", "gbuffer", "atmosphere", "deferred"});
    pipeline.set("atmosphere.shaft_steps", "32");
    const float shaded = (1 - std::exp(-8 * fog)) / (1 - std::exp(-20 * fog));
    EXPECT_NEAR(center_of(floats(scene, pipeline, {64, 64}, "shafts")).r, 1 - shaded, 0.02);
}

TEST_F(Outdoors, ThickFogHidesCloudsAndScreenSpaceReflections) {
    Scene scene{.cameras = {{.eye = {0, 1.2, 5}, .target = {0, 1, 0}, .fov = 60}},
                .atmosphere = Atmosphere{.fog = 4},
                .clouds = Clouds{}};
    scene.add(scene.add(shapes::plane()), scene.add(Material{.metallic = 1, .roughness = 0}),
              place(dvec3(0), dvec3(3)));
    add_unlit(scene, shapes::box(), {1, 0, 0}, place({0, 1, -2}));
    EXPECT_GT(psnr(picture(scene, pipeline_of({"gbuffer", "atmosphere", "clouds", "deferred", "skybox", "ssr"})),
                   picture(scene, pipeline_of({"gbuffer", "atmosphere", "deferred", "skybox"}))),
              60);
}

TEST_F(Outdoors, CloudsCoverTheirShareOfTheSkyAndGoWithTheWind) {
    Scene scene = seen_from_above({});
    scene.environment = vec3(1);
    scene.clouds = {.wind = {30, -10}};
    Renderer renderer(scene);
    Pipeline pipeline = pipeline_of({"gbuffer", "clouds", "skybox"});
    const auto overhead = [&](dvec3 eye, double time) {
        const Camera camera{.eye = eye, .target = eye + dvec3(0, 1, 0), .fov = 135};
        return read_float_image(renderer.draw(pipeline, {camera, {96, 96}, time, {.raw = true}}));
    };
    for (const double cover : {0.0, 0.3, 0.7, 1.0}) {
        pipeline.set("clouds.cover", std::to_string(cover));
        const auto cloudy = std::ranges::count_if(overhead({0, 3, 0}, 0).pixels,
                                                  [](vec4 color) { return std::abs(color.g - 1) > 0.002f; });
        EXPECT_NEAR(static_cast<double>(cloudy) / (96 * 96), cover, cover == 0 ? 0 : 0.15);
    }
    pipeline.set("clouds.cover", "0.5");
    EXPECT_GT(difference_of(overhead({0, 3, 0}, 0), overhead({600, 3, -200}, 20)).psnr_db, 60);
    EXPECT_LT(difference_of(overhead({0, 3, 0}, 0), overhead({0, 3, 0}, 20)).psnr_db, 30);
}

} // namespace
} // namespace lamina::test
