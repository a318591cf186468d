#include "support/rendering.hpp"

#include <numeric>

namespace lamina::test {
namespace {

using Subsurface = WithContext;

constexpr ivec2 size(200);
constexpr float reach = 0.1f; // ten pixels

// Skin with a plain tile set into its lower right quarter, and a spot of light that lies partly on both.
Scene patch_of_skin() {
    Scene scene = seen_from_above({.base_color = vec4(1), .roughness = 1, .subsurface = reach});
    scene.add(0, scene.add(Material{.base_color = vec4(1), .roughness = 1}), place({0.5, 0.001, 0.5}, dvec3(0.5)));
    scene.lights = {
        {.kind = LightKind::spot, .intensity = 20, .position = {0, 3, 0}, .inner_cone = 0.099f, .outer_cone = 0.1f}};
    return scene;
}

TEST_F(Subsurface, KeepsTheEnergyStaysOnSkinAndCarriesRedFarthest) {
    const FloatImage plain = floats(patch_of_skin(), pipeline_of({"gbuffer", "deferred"}), size);
    const FloatImage spread = floats(patch_of_skin(), pipeline_of({"gbuffer", "deferred", "subsurface"}), size);
    const auto energy = [](const FloatImage& image) {
        return vec3(std::reduce(image.pixels.begin(), image.pixels.end()));
    };
    EXPECT_THAT(energy(spread) / energy(plain), IsNear(vec3(1), 0.005));
    for (int y = 100; y < size.y; ++y)
        for (int x = 100; x < size.x; ++x)
            ASSERT_EQ(spread.at(x, y), plain.at(x, y)) << x << ", " << y;
    const vec4 outside = spread.at(64, 90);
    EXPECT_EQ(plain.at(64, 90).r, 0);
    EXPECT_GT(outside.r, 2 * outside.g);
    EXPECT_GT(outside.g, outside.b);
}

// Beyond a straight edge, the profile exp(-d / reach) leaves half of that share of the scattered light.
TEST_F(Subsurface, FallsOffWithTheMaterialsReach) {
    Scene scene = seen_from_above({.base_color = {0, 0, 0, 1}, .subsurface = reach});
    scene.add(0, scene.add(Material{.emission = vec3(1), .subsurface = reach}), place({1, 0.001, 0}));
    Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "subsurface"});
    pipeline.set("subsurface.strength", "1");
    const FloatImage image = floats(scene, pipeline, size);
    for (const int pixels : {5, 10, 17})
        EXPECT_NEAR(image.at(99 - pixels, 100).r, 0.5 * std::exp(-pixels / 10.0), 0.04) << pixels;
}

TEST_F(Subsurface, TheStencilHasEachPixelsKind) {
    Scene scene = patch_of_skin();
    scene.cameras[0].orthographic_height = 4;
    scene.add(0, scene.add(Material{.roughness = 0.1f}), place({-0.5, 0.001, 0.5}, dvec3(0.5)));
    const FloatImage kinds = floats(scene, pipeline_of({"gbuffer", "subsurface"}), {8, 8}, "stencil");
    const auto kind_at = [&](int x, int y) { return static_cast<SurfaceKind>(kinds.at(x, y).r); };
    EXPECT_EQ(kind_at(0, 0), SurfaceKind::nothing);
    EXPECT_EQ(kind_at(3, 3), SurfaceKind::skin);
    EXPECT_EQ(kind_at(4, 4), SurfaceKind::solid);
    EXPECT_EQ(kind_at(3, 4), SurfaceKind::glossy);
}

} // namespace
} // namespace lamina::test
