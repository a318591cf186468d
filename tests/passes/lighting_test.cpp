#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Lighting);

Light sun(vec3 direction = {-0.4f, -1, -0.5f}) {
    return {.kind = LightKind::directional, .color = {1, 0.9f, 0.8f}, .intensity = 2, .direction = direction};
}

// Half points and half spots; every tenth has no range.
World lit_yard(int lamps) {
    World world = yard();
    world.lights = {sun()};
    Random random(3);
    for (int i = 0; i < lamps; ++i) {
        const float inner = random.between(0, 0.7f);
        world.lights.push_back({.kind = i % 2 == 0 ? LightKind::point : LightKind::spot,
                                .color = random.between(vec3(0.1f), vec3(1)),
                                .intensity = random.between(0.5f, 4),
                                .position = random.between({-8, 0.3f, -8}, {8, 3.5f, 8}),
                                .direction = random.between({-1, -1, -1}, {1, 0, 1}),
                                .range = i % 10 == 9 ? 0 : random.between(1.5f, 5),
                                .inner_cone = inner,
                                .outer_cone = inner + random.between(0.1f, 0.8f)});
    }
    return world;
}

// Each pixel's error, as a share of its true radiance.
std::vector<double> errors_of(const World& world, const Pipeline& pipeline, ivec2 size = {320, 180}) {
    const FloatImage drawn = floats(world.scene(), pipeline, size);
    std::vector<double> errors;
    for (size_t i = 0; const std::optional<Hit>& hit : world.hits(size).pixels) {
        const dvec3 value(drawn.pixels[i++]);
        if (hit) errors.push_back(length(value - world.radiance(*hit)) / std::max(length(world.radiance(*hit)), 1e-4));
    }
    fmt::print("median error {:.2f}%, 95th percentile {:.2f}%\n", 100 * median(errors), 100 * percentile(errors, 0.95));
    return errors;
}

TEST_P(Lighting, ASunAnd200LampsFollowTheGltfFormulas) {
    const std::vector<double> errors = errors_of(lit_yard(200), pipeline, {640, 360});
    EXPECT_LT(median(errors), 0.01);
    EXPECT_LT(percentile(errors, 0.95), 0.08);
}

TEST_P(Lighting, AParallelProjectionIsLitTheSameWay) {
    World world = lit_yard(40);
    world.camera.orthographic_height = 7;
    const std::vector<double> errors = errors_of(world, pipeline);
    EXPECT_LT(median(errors), 0.01);
    EXPECT_LT(percentile(errors, 0.9), 0.05);
}

TEST_P(Lighting, PhongFollowsItsFormula) {
    World world = lit_yard(20);
    for (Solid& solid : world.solids) {
        Material& material = solid.material;
        material = {.shading = Shading::phong,
                    .base_color = material.base_color,
                    .specular = {0.5f, 0.3f, 0.1f},
                    .shininess = 60 * material.roughness};
    }
    const std::vector<double> errors = errors_of(world, pipeline);
    EXPECT_LT(median(errors), 0.01);
    EXPECT_LT(percentile(errors, 0.9), 0.03);
}

TEST_P(Lighting, EachHighlightFollowsItsAngle) {
    Scene scene =
        seen_from_above({.shading = Shading::phong, .base_color = {0, 0, 0, 1}, .specular = vec3(1), .shininess = 8});
    scene.lights = {{.kind = LightKind::directional, .direction = {std::sin(0.5f), -std::cos(0.5f), 0}}};
    EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).r, std::pow(std::cos(0.5), 8), 0.01);
    pipeline.enable("blinn");
    EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).r, std::pow(std::cos(0.25), 8), 0.01);
}

using Volumes = WithContext;

TEST_F(Volumes, FollowTheGltfFormulasWithTheEyeInsideSome) {
    World world = lit_yard(200);
    world.lights[1].shadows = true;
    const std::vector<double> errors = errors_of(world, load_pipeline("deferred-volumes"));
    EXPECT_LT(median(errors), 0.01);
    EXPECT_LT(percentile(errors, 0.9), 0.05);
}

TEST_P(Lighting, PbrPhongUnlitAndGlowingMaterialsShareAFrame) {
    World world = lit_yard(20);
    world.solids[0].material.emission = {0.1f, 0, 0.2f};
    for (size_t i = 1; i < world.solids.size(); ++i) {
        world.solids[i].material.shading = static_cast<Shading>(i % 3);
        world.solids[i].material.specular = vec3(0.3f);
    }
    const FloatImage drawn = floats(world.scene(), pipeline);
    std::map<const Solid*, std::vector<double>> errors;
    for (size_t i = 0; const std::optional<Hit>& hit : world.hits(drawn.size).pixels) {
        const dvec3 value(drawn.pixels[i++]);
        if (hit)
            errors[hit->solid].push_back(length(value - world.radiance(*hit)) / (length(world.radiance(*hit)) + 1e-3));
    }
    ASSERT_EQ(errors.size(), world.solids.size());
    for (const auto& [solid, of_solid] : errors)
        EXPECT_LT(median(of_solid), 0.03) << "solid " << solid - world.solids.data();
}

// Each of the small lamps has a patch of floor to itself, and each of the 600 is a 200th of one colour channel, so
// losing any one shows.
TEST_P(Lighting, NoneOf4096LampsIsLostThough600AreInOneSpot) {
    World world{.solids = {{false, {0, -1, 0}, {40, 1, 40}, {.base_color = vec4(1), .roughness = 1}}},
                .camera = {.eye = {0, 80, 0}, .up = {0, 0, -1}, .fov = 45}};
    for (int i = 0; world.lights.size() < 4096 - 600; ++i) {
        const dvec3 position(ivec3(i % 60 - 30, 0, i / 60 - 30));
        if (length(position) > 3)
            world.lights.push_back({.intensity = 0.1f, .position = position + dvec3(0, 0.25, 0), .range = 0.55f});
    }
    for (int i = 0; i < 600; ++i)
        world.lights.push_back({.color = mat3(1)[i % 3], .intensity = 0.01f, .position = {1e-5 * i, 1, 0}, .range = 2});

    const FloatImage drawn = floats(world.scene(), pipeline, {400, 400});
    const auto hits = world.hits(drawn.size);
    const double pixels_per_metre = 200 / (80 * std::tan(glm::radians(22.5)));
    for (const Light& light : world.lights) {
        const ivec2 pixel(200.0 + dvec2(light.position.x, light.position.z) * pixels_per_metre);
        const dvec3 expected = world.radiance(*hits.at(pixel.x, pixel.y));
        ASSERT_THAT(drawn.at(pixel.x, pixel.y), IsNear(expected, 0.0025 * expected.x))
            << light.position.x << ", " << light.position.z;
    }
}

// llvmpipe ends long loops without a word.
TEST_P(Lighting, TheMostLampsAllowedAllReachOnePixel) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.lights.assign(max_lamps, {.intensity = 1.f / max_lamps, .position = {0, 1, 0}});
    scene.lights.back() = {.color = {1, 0, 0}, .position = {0, 1, 0}};
    EXPECT_THAT(center_of(floats(scene, pipeline, {5, 5})) * pi, IsNear(vec3(2, 1, 1), 0.01));
    pipeline.disable("light_culling");
    EXPECT_THAT(center_of(floats(scene, pipeline, {5, 5})) * pi, IsNear(vec3(2, 1, 1), 0.01));
}

TEST_P(Lighting, WhiteSpheresVanishInAUniformEnvironment) {
    World world = yard();
    for (Solid& solid : world.solids)
        solid.material.base_color = vec4(1);
    Scene scene = world.scene();
    scene.environment = {0.5f, 2, 8};
    pipeline.disable("ssao");
    for (const bool by_cubemaps : {false, true}) {
        if (by_cubemaps) scene.panorama = std::make_shared<Panorama>(64, [](vec3) { return vec3(3); });
        for (const vec4 pixel : floats(scene, pipeline).pixels)
            ASSERT_THAT(vec3(pixel) / scene.mean_environment(), IsNear(vec3(1), 0.01));
    }
}

TEST_P(Lighting, LightsThat30000TimesBrighterGiveTheSamePicture) {
    Scene scene = lit_yard(50).scene();
    scene.environment = vec3(0.15f);
    const Image usual = picture(scene, pipeline);
    const vec3 usual_radiance = center_of(floats(scene, pipeline));
    for (const float factor : {30'000.f, 1 / 30'000.f}) {
        Scene changed = scene;
        changed.environment *= factor;
        for (Light& light : changed.lights)
            light.intensity *= factor;
        EXPECT_GT(psnr(picture(changed, pipeline), usual), 50); // and no step wrote an infinity
        EXPECT_THAT(center_of(floats(changed, pipeline)) / factor / usual_radiance, IsNear(vec3(1), 0.005));
    }
}

Scene transformed(Scene scene, const dmat4& transform) {
    const double scale = length(transform[1]);
    for (Object& object : scene.objects)
        object.world_from_object = transform * object.world_from_object;
    for (Light& light : scene.lights) {
        light.position = transform * dvec4(light.position, 1);
        light.direction = transform * dvec4(light.direction, 0) / scale;
        light.range *= static_cast<float>(scale);
        if (light.kind != LightKind::directional) light.intensity *= static_cast<float>(square(scale));
    }
    for (dvec3* point : {&scene.cameras[0].eye, &scene.cameras[0].target})
        *point = transform * dvec4(*point, 1);
    return scene;
}

TEST_P(Lighting, ASceneLooksTheSameAtAnySizeAndAnyDistanceFromTheOrigin) {
    Scene scene = lit_yard(30).scene();
    scene.environment = vec3(0.3f);
    const Image usual = picture(scene, pipeline);
    EXPECT_GT(psnr(picture(transformed(scene, place({1e6 + 0.1, -3e5, 7e5})), pipeline), usual), 50);
    EXPECT_GT(psnr(picture(transformed(scene, place({}, dvec3(1e-5))), pipeline), usual), 38);
    EXPECT_GT(psnr(picture(transformed(scene, place({}, dvec3(4000))), pipeline), usual), 38);
}

TEST_P(Lighting, AMirroredSceneLightsLikeItsMirrorImage) {
    const Scene scene = lit_yard(30).scene();
    pipeline.disable("fxaa");
    Image mirrored = picture(transformed(scene, place({}, {-1, 1, 1})), pipeline);
    for (int y = 0; y < mirrored.size.y; ++y)
        std::reverse(&mirrored.at(0, y), &mirrored.at(0, y) + mirrored.size.x);
    EXPECT_GT(psnr(mirrored, picture(scene, pipeline)), 40);
}

TEST_P(Lighting, OnlyDoubleSidedFacesShowFromBehindAndTheyAreLitThere) {
    for (const bool double_sided : {false, true}) {
        Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1), .double_sided = double_sided});
        scene.objects[0].world_from_object = place({}, dvec3(1), 180, {1, 0, 0});
        scene.lights = {{.kind = LightKind::directional, .intensity = pi}};
        EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(double_sided), 0.01));
    }
}

} // namespace
} // namespace lamina::test
