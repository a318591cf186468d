#include "support/rendering.hpp"

namespace lamina::test {
namespace {

constexpr ivec2 size(64, 64);

IN_EACH_RENDERER(Diagnostics);

TEST_P(Diagnostics, LightsPerPixelCountsTheLampsInRange) {
    Scene scene = seen_from_above({});
    for (const double x : {-0.5, -0.3, 0.6})
        scene.lights.push_back({.kind = LightKind::point, .position = {x, 0.1, 0}, .range = 0.3f});
    pipeline.enable("lights_per_pixel");
    pipeline.set("lights_per_pixel.count", "reaching");
    const FloatImage reaching = floats(scene, pipeline, size, "light_count");
    for (int x = 0; x < size.x; ++x) {
        const dvec3 point((x + 0.5) / 32 - 1, 0, 1.0 / 64);
        EXPECT_EQ(reaching.at(x, 32).r,
                  std::ranges::count_if(scene.lights,
                                        [&](const Light& light) { return distance(light.position, point) < 0.3; }))
            << x;
    }
    pipeline.set("lights_per_pixel.count", "tried");
    pipeline.set("lights_per_pixel.top", "3");
    pipeline.disable("light_culling");
    EXPECT_EQ(floats(scene, pipeline, size, "light_count").at(2, 2).r, 3);
    EXPECT_THAT(picture(scene, pipeline, size).at(2, 2), IsNear(vec3(191), 1)); // white, over black
}

TEST_P(Diagnostics, OverdrawCountsLayersInTheOrderDrawn) {
    Scene scene = seen_from_above({});
    scene.add(0, 0, place({0.5, 0.5, 0}, dvec3(0.5)));
    pipeline.enable("overdraw");
    const auto counts = [&] {
        const FloatImage image = floats(scene, pipeline, size, "overdraw");
        return vec2(image.at(16, 32).r, image.at(48, 32).r);
    };
    EXPECT_EQ(counts(), vec2(1, 1)); // near to far
    pipeline.set("overdraw.count", "all");
    EXPECT_EQ(counts(), vec2(1, 2));
    pipeline.set("overdraw.count", "shaded");
    pipeline.disable("culling");
    EXPECT_EQ(counts(), vec2(1, 2));
}

TEST_P(Diagnostics, CascadesFollowEachOtherIntoTheDistance) {
    Scene scene{.lights = {daylight_sun()}, .cameras = {{.eye = {0, 0.3, 20}, .target = {0, -3, 0}, .fov = 60}}};
    scene.add(scene.add(shapes::plane()), scene.add(Material{}), place({0, 0, 0}, dvec3(20)));
    pipeline.enable("cascades");
    pipeline.set("shadows.cascades", "3");
    pipeline.set("shadows.size", "256");
    const Image image = picture(scene, pipeline, {16, 256});
    std::vector<int> strongest; // channel
    for (int y = 255; y >= 0; --y) {
        const ivec3 color = image.at(8, y);
        const int channel = color.r == largest(color) ? 0 : color.g == largest(color) ? 1 : 2;
        if (largest(color) + largest(-color) > 20) strongest.push_back(channel);
    }
    strongest.erase(std::unique(strongest.begin(), strongest.end()), strongest.end());
    EXPECT_THAT(strongest, testing::ElementsAre(0, 1, 2));
}

TEST_P(Diagnostics, TheWireframeHasTheEdgesThatAreSeen) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    scene.objects[0].world_from_object = place({0, 0, 0}, dvec3(0.51));
    scene.add(0, 0, place({0, -1, 0}, dvec3(0.26)));
    pipeline.enable("wireframe");
    pipeline.set("wireframe.ink", "1,0,0");
    const auto lines_across = [&] {
        const Image image = picture(scene, pipeline, size);
        return std::count_if(&image.at(0, 28), &image.at(0, 29),
                             [](glm::u8vec4 pixel) { return pixel.r > pixel.g + 50; });
    };
    EXPECT_EQ(lines_across(), 3); // two sides and the diagonal
    pipeline.set("wireframe.hidden", "on");
    EXPECT_EQ(lines_across(), 5);
}

} // namespace
} // namespace lamina::test
