#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Stills);

FloatImage still(Renderer& renderer, Pipeline& pipeline, ivec2 size, int count, bool transparent = false) {
    pipeline.set("shadows.environment_size", "256");
    Shot shot{
        .camera = renderer.scene().scene().cameras.at(0), .size = size, .output = {true}, .transparent = transparent};
    for (shot.sample = {0, count}; shot.sample.index + 1 < count; ++shot.sample.index) {
        shot.checked = shot.sample.index < 2;
        renderer.draw(pipeline, shot);
    }
    return read_float_image(renderer.draw(pipeline, shot));
}

FloatImage still(const Scene& scene, Pipeline& pipeline, ivec2 size, int count, bool transparent = false) {
    Renderer renderer(scene);
    return still(renderer, pipeline, size, count, transparent);
}

// A ball on a floor, both of `material`.
World ball_on_a_floor(const Material& material) {
    return {.solids = {{false, {0, -0.1, 0}, {3, 0.1, 3}, material}, {true, {0, 1, 0}, dvec3(1), material}},
            .camera = {.eye = {3, 3.5, 5}, .target = {0, 0.5, 0}}};
}

Scene coarsely(const World& world) {
    Scene scene = world.scene();
    scene.meshes[0] = shapes::sphere(32);
    scene.environment = vec3(1);
    return scene;
}

TEST_P(Stills, GiveEachPixelItsCoverage) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    scene.objects[0].world_from_object = place({}, {0.5 + 0.3 / 4, 1, 0.5 + 0.8 / 4}); // a pixel is 1/4 wide
    const FloatImage drawn = still(scene, pipeline, {8, 8}, 32, true);
    for (const auto& [pixel, covered] : {std::pair(ivec2(6, 4), 0.3f), {{1, 4}, 0.3f}, {{4, 1}, 0.8f}, {{6, 6}, 0.24f}})
        EXPECT_LT(distance(drawn.at(pixel.x, pixel.y), vec4(covered)), 0.07);
}

TEST_P(Stills, ShadeTheEnvironmentsLightAsRaysDo) {
    const auto sky = [](vec3 d) {
        return vec3(0.2f + 8 * std::pow(std::max(0.8f * d.y - 0.6f * d.x, 0.f), 20.f), 1, 0);
    };
    const World world = ball_on_a_floor({.shading = Shading::phong, .base_color = vec4(1)});
    Scene scene = coarsely(world);
    scene.panorama = std::make_shared<Panorama>(64, sky);
    pipeline.disable("bounce");
    const FloatImage drawn = still(scene, pipeline, {64, 64}, 32);
    const auto hits = world.hits(drawn.size);
    std::vector<double> errors;
    for (size_t i = 0; i < hits.pixels.size(); i += 3) {
        const std::optional<Hit>& hit = hits.pixels[i];
        if (!hit) continue;
        constexpr int rays = 512;
        dvec3 expected(0);
        for (int ray = 0; ray < rays; ++ray) {
            const double area = (ray + 0.5) / rays;
            const dvec2 around = dvec2(std::cos(ray * 2.39996323), std::sin(ray * 2.39996323)) * std::sqrt(area);
            const dvec3 direction = looking_along(-hit->normal) * dvec3(around, std::sqrt(1 - area));
            if (std::isinf(world.clearance(*hit, direction))) expected += dvec3(sky(direction)) / double(rays);
        }
        errors.push_back(largest(abs(dvec3(drawn.pixels[i]) - expected)));
    }
    EXPECT_LT(median(errors), 0.015);
    EXPECT_LT(percentile(errors, 0.8), 0.04); // the rest are outlines
}

// Whatever blocks the environment is as bright as it is, once the light has bounced.
TEST_P(Stills, LetWhiteThingsVanishInAUniformEnvironment) {
    const Scene scene = coarsely(ball_on_a_floor({.base_color = vec4(1), .roughness = 0.6f}));
    const auto darkest = [&] {
        std::vector<double> greens;
        for (const vec4 pixel : still(scene, pipeline, {48, 48}, 32).pixels)
            greens.push_back(pixel.g);
        EXPECT_LT(percentile(greens, 0.99), 1.15);
        return percentile(greens, 0.02);
    };
    EXPECT_GT(darkest(), 0.85);
    pipeline.disable("bounce");
    EXPECT_LT(darkest(), 0.55);
}

TEST_P(Stills, AddNoBounceToALightmapsOwn) {
    Scene scene = coarsely(ball_on_a_floor({.shading = Shading::phong, .base_color = vec4(1)}));
    pipeline.enable("lightmap");
    pipeline.set("lightmap.samples", "8");
    pipeline.prepare(scene);
    std::vector<double> greens;
    for (const vec4 pixel : still(scene, pipeline, {48, 48}, 32).pixels)
        greens.push_back(pixel.g);
    EXPECT_LT(percentile(greens, 0.99), 1.1); // nothing is brighter than the environment
}

TEST_P(Stills, KeepAnOpenReflectionAndLoseABlockedOne) {
    Scene scene = seen_from_above({.base_color = vec4(1), .metallic = 1, .roughness = 0});
    scene.environment = vec3(1);
    scene.panorama = std::make_shared<Panorama>(64, [](vec3 direction) { return direction * 0.5f + 0.5f; });
    scene.cameras = {{.eye = {0, 0.8, 0.6}, .fov = 1}};
    EXPECT_THAT(center_of(still(scene, pipeline, {9, 9}, 8)), IsNear(vec3(0.5f, 0.9f, 0.2f), 0.03));
    scene.add(0, 0, place({0, 1, 0}, dvec3(4))); // above the eye
    pipeline.disable("bounce");
    EXPECT_THAT(center_of(still(scene, pipeline, {9, 9}, 8)), IsNear(vec3(0), 0.01));
}

TEST_P(Stills, GiveABlendedSheetAPartialShadow) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.lights = {{.kind = LightKind::directional, .intensity = pi}};
    scene.add(0, scene.add({.base_color = {1, 1, 1, 0.3f}, .alpha_mode = AlphaMode::blend}), place({0, 4, 0}));
    pipeline.set("shadows.size", "64");
    pipeline.set("shadows.directions", "0");
    EXPECT_NEAR(center_of(still(scene, pipeline, {9, 9}, 27)).r, 0.7, 0.04);
}

TEST_P(Stills, StartAfreshWithTheirFirstFrame) {
    Renderer renderer(coarsely(ball_on_a_floor({})));
    const FloatImage first = still(renderer, pipeline, {16, 16}, 3);
    EXPECT_TRUE(still(renderer, pipeline, {16, 16}, 3).pixels == first.pixels);
}

} // namespace
} // namespace lamina::test
