#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Heights);

constexpr float scale = 0.3f;

// Over the plane from -1 to 1. It repeats, as the texture does.
double hills(dvec2 xz) {
    return 0.5 + 0.25 * (std::sin(pi * xz.x) + std::cos(2 * pi * xz.y));
}

Scene with_heights(Relief relief, const std::function<double(dvec2)>& height) {
    Scene scene =
        seen_from_above({.shading = Shading::phong, .base_color = vec4(1), .relief = relief, .height_scale = scale});
    scene.meshes[0] = shapes::surface({7, 5}, [](dvec2 uv) { return dvec3(2 * uv.x - 1, 0, 1 - 2 * uv.y); });
    Image image{{128, 128}, {}};
    for (int i = 0; i < 128 * 128; ++i) {
        const auto value = static_cast<int>(height((dvec2(ivec2(i % 128, i / 128)) + 0.5) / 64.0 - 1.0) * 65535);
        image.pixels.emplace_back(value >> 8, value & 255, 0, 255);
    }
    scene.materials[0].height_map.image = scene.add(image);
    return scene;
}

dvec2 seen_at(int x, int y, int size) {
    return (dvec2(x, y) + 0.5) * (2.0 / size) - 1.0;
}

TEST_P(Heights, BumpedAndDisplacedSurfacesAreLitByTheHeightsSlopes) {
    pipeline.disable("shadows");
    const dvec3 to_sun = normalize(dvec3(0.3, 1, 0.2));
    for (const Relief relief : {Relief::bump, Relief::parallax, Relief::displacement}) {
        Scene scene = with_heights(relief, hills);
        scene.lights = {{.kind = LightKind::directional, .intensity = pi, .direction = -to_sun}};
        const FloatImage drawn = floats(scene, pipeline, {100, 100});
        for (int i = 0; i < 100 * 100; ++i) {
            const dvec2 xz = seen_at(i % 100, i / 100, 100);
            const dvec3 normal = normalize(
                dvec3(-scale * 0.25 * pi * std::cos(pi * xz.x), 1, scale * 0.5 * pi * std::sin(2 * pi * xz.y)));
            ASSERT_NEAR(drawn.pixels[size_t(i)].r, dot(normal, to_sun), 0.015) << int(relief);
        }
    }
}

// Seen at 45 degrees, a floor sunk by d shows what lies d farther on.
TEST_P(Heights, ParallaxShiftsTheMapsByTheDepthOfTheRelief) {
    Scene scene = with_heights(Relief::parallax, [](dvec2) { return 0.3; });
    scene.materials[0].shading = Shading::unlit;
    scene.materials[0].base_color_map = {scene.add(Image{{2, 1}, {{0, 0, 0, 255}, {255, 0, 0, 255}}}), {}};
    scene.cameras = {{.eye = {-3, 3, 0}, .orthographic_height = 0.5}};
    EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).r, 0.5 + 0.7 * scale, 0.01);
}

TEST_P(Heights, ADisplacedSurfacesDepthFollowsItsHeightMap) {
    Scene scene = with_heights(Relief::displacement, hills);
    scene.cameras[0].far_plane = 4; // so a point at height y has the depth (y + 1) / 4
    pipeline.set("displacement.pixels_per_edge", "3");
    const FloatImage depth = floats(scene, pipeline, {200, 200}, "depth");
    for (int i = 0; i < 200 * 200; ++i)
        ASSERT_NEAR(depth.pixels[size_t(i)].r * 4 - 1, scale * hills(seen_at(i % 200, i / 200, 200)), 0.003);
    pipeline.disable("displacement");
    EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9}, "depth")).r, 0.25, 1e-5);
}

TEST_P(Heights, NoBackgroundShowsThroughACrackWhileLevelsChange) {
    Scene scene = with_heights(Relief::displacement, [](dvec2 xz) { return hills(4.0 * xz); });
    scene.objects[0].world_from_object = place({}, dvec3(8), 17);
    Renderer renderer(scene);
    for (int step = 0; step < 24; ++step) {
        pipeline.set("displacement.pixels_per_edge", std::to_string(12 + step * 3));
        const Camera camera{.eye = {0.07 * step - 1, 0.6 + 0.05 * step, 2}, .target = {0, -1.5, 0}, .fov = 40};
        const FloatImage depth = floats(renderer, pipeline, camera, {320, 240}, "depth");
        EXPECT_EQ(std::ranges::count(depth.pixels, 0.f, [](vec4 pixel) { return pixel.r; }), 0) << step;
    }
}

// A ridge 0.3 high under a sun at 45 degrees shades 0.3 of the ground behind it, even from outside the picture.
TEST_P(Heights, DisplacedGroundCastsAndTakesDisplacedShadows) {
    Scene scene = with_heights(Relief::displacement, [](dvec2 xz) { return std::abs(xz.x + 0.2) < 0.2 ? 1 : 0; });
    scene.lights = {{.kind = LightKind::directional, .intensity = pi * std::sqrt(2.f), .direction = {1, -1, 0}}};
    scene.cameras = {{.eye = {0.35, 3, 0}, .target = {0.35, 0, 0}, .up = {0, 0, -1}, .orthographic_height = 0.5}};
    const FloatImage drawn = floats(scene, pipeline, {100, 100});
    EXPECT_NEAR(drawn.at(30, 50).r, 0, 0.01); // x = 0.25
    EXPECT_NEAR(drawn.at(50, 50).r, 1, 0.01);
}

TEST_P(Heights, TheWireframeDarkensMorePixelsAsEdgesGetShorter) {
    Scene scene = with_heights(Relief::displacement, hills);
    scene.materials[0].shading = Shading::unlit;
    const auto dark_pixels = [&](const char* pixels_per_edge) {
        pipeline.set("displacement.pixels_per_edge", pixels_per_edge);
        return double(std::ranges::count_if(floats(scene, pipeline, {400, 400}).pixels,
                                            [](vec4 pixel) { return pixel.r < 0.5f; }));
    };
    EXPECT_EQ(dark_pixels("10"), 0);
    pipeline.set("displacement.wireframe", "on");
    EXPECT_NEAR(dark_pixels("8") / dark_pixels("16"), 2, 0.5);
}

} // namespace
} // namespace lamina::test
