#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Lightmap);

TEST_P(Lightmap, WithoutItsBounceMatchesLiveLight) {
    World world = yard();
    world.solids[0].half = {6, 0.25, 6};
    world.lights = {
        {.kind = LightKind::directional, .direction = {-0.4f, -1, -0.5f}},
        {.color = {1, 0.5f, 0}, .intensity = 9, .position = {0, 4, 1}, .shadows = true},
        {.kind = LightKind::spot, .color = {0, 1, 1}, .intensity = 20, .position = {2, 5, 3}, .range = 9},
        {.color = {0, 0, 1}, .intensity = 5, .position = {3, 3, 5}, .orbit = {.v = {1, 0, 0}}}}; // stays live
    pipeline.enable("lightmap");
    pipeline.set("lightmap.bounce", "0");
    pipeline.set("lightmap.samples", "8");
    const FloatImage drawn = floats(world.scene(), pipeline);
    std::vector<double> errors;
    for (size_t i = 0; const std::optional<Hit>& hit : world.hits(drawn.size).pixels) {
        const dvec3 value(drawn.pixels[i++]);
        if (hit) errors.push_back(length(value - world.radiance(*hit)) / (length(world.radiance(*hit)) + 0.02));
    }
    fmt::print("median error {:.2f}%, 90th percentile {:.2f}%\n", 100 * median(errors), 100 * percentile(errors, 0.9));
    EXPECT_LT(median(errors), 0.015);
    EXPECT_LT(percentile(errors, 0.9), 0.1);
}

// The sun grazes the floor and meets a red wall head-on. From the floor at distance d, a long wall of height h fills
// (1 - d / hypot(d, h)) / 2 of the cosine-weighted hemisphere, and hides that much of the green environment.
TEST_P(Lightmap, BouncesLightAndHidesTheSkyByTheFormFactor) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.add(0, scene.add({.shading = Shading::phong, .base_color = {0.8f, 0, 0, 1}}),
              place({1, 0.5, 0}, {0.5, 1, 20}, 90, {0, 0, 1}));
    scene.objects[1].lightmapped = false;
    scene.lights = {{.kind = LightKind::directional, .color = {1, 0, 0}, .intensity = pi, .direction = {1, 0, 0}}};
    scene.environment = {0, 1, 0};
    pipeline.disable("ssao");
    EXPECT_THAT(center_of(floats(scene, pipeline, {40, 40})), IsNear(vec3(0, 1, 0), 0.01));
    pipeline.enable("lightmap");
    const FloatImage baked = floats(scene, pipeline, {40, 40});
    for (const int x : {5, 20, 35}) {
        const double distance = 2 - (x + 0.5) / 20;
        const double wall = (1 - distance / std::hypot(distance, 1)) / 2;
        EXPECT_THAT(baked.at(x, 20), IsNear(dvec3(0.8 * wall, 1 - wall, 0), 0.02)) << x;
    }
}

TEST_P(Lightmap, AMetalMirrorsTheSurfacesThatHideTheEnvironment) {
    Scene scene = seen_from_above({.base_color = {1, 0.5f, 0.25f, 1}, .metallic = 1, .roughness = 0.2f});
    scene.cameras[0].eye.y = 1;
    add_unlit(scene, shapes::box(), vec3(0.6f), place({}, dvec3(3)));
    scene.materials.back().double_sided = true;
    scene.environment = vec3(1);
    pipeline.enable("lightmap");
    EXPECT_THAT(center_of(floats(scene, pipeline, {16, 16})), IsNear(0.6f * vec3(1, 0.5f, 0.25f), 0.01));
}

// It sees only the environment, though a bright wall stands beside it.
TEST_P(Lightmap, AMirrorGetsNoVeil) {
    Scene scene = seen_from_above({.base_color = vec4(1), .metallic = 1, .roughness = 0});
    add_unlit(scene, shapes::box(), vec3(1), place({1.5, 0.5, 0}, {0.5, 0.5, 5}));
    scene.environment = vec3(0.1f);
    pipeline.enable("lightmap");
    EXPECT_THAT(center_of(floats(scene, pipeline, {16, 16})), IsNear(vec3(0.1f), 0.003));
}

TEST_P(Lightmap, ClearGlassStaysClearAndCastsNoShadow) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(0.5f)});
    scene.add(0, scene.add({.base_color = vec4(1), .roughness = 0, .transmission = 1}), place({0, 0.5, 0}));
    scene.lights = {{.kind = LightKind::directional, .intensity = pi, .direction = {0.3f, -1, 0}}};
    scene.environment = vec3(0);
    const vec3 live = center_of(floats(scene, pipeline, {16, 16}));
    EXPECT_GT(live.r, 0.4);
    pipeline.enable("lightmap");
    EXPECT_THAT(center_of(floats(scene, pipeline, {16, 16})), IsNear(live, 0.01));
}

} // namespace
} // namespace lamina::test
