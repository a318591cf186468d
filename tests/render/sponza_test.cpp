#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

using Sponza = WithContext;

TEST_F(Sponza, ForwardAndDeferredAgreeFromAnyViewAndCullingChangesNothing) {
    const Path file = shared_data("sponza/Sponza.gltf");
    SKIP_WITHOUT(file);
    Scene scene = load_model(file);
    ASSERT_EQ(triangle_count(scene), 262'267);
    scene.environment = vec3(1);
    scene.panorama = daylight_sky();
    scene.lights = {daylight_sun()};
    scene.lights = with_scattered_lamps(scene, bounds_of(scene), 256);
    std::vector<Camera> cameras{framing_camera(bounds_of(scene), 16.0 / 9),
                                {.eye = {-9, 1.8, -0.3}, .target = {0, 2.8, -0.3}, .fov = 60}};
    Random random(4);
    for (int i = 0; i < 8; ++i)
        cameras.push_back({.eye = random.between({-12, 0.3f, -5}, {11, 9, 4.5f}),
                           .target = random.between({-12, 0, -5}, {11, 9, 5}),
                           .fov = 60});

    Renderer renderer(std::move(scene));
    const Pipeline forward = load_pipeline("forward");
    const Pipeline deferred = load_pipeline("deferred");
    Pipeline unculled = load_pipeline("deferred");
    unculled.disable("culling");
    for (const Camera& camera : cameras) {
        const Image expected = picture(renderer, deferred, camera, {640, 360});
        const double agreement = psnr(picture(renderer, forward, camera, {640, 360}), expected);
        fmt::print("forward against deferred: {:.1f} dB\n", agreement);
        EXPECT_GT(agreement, 45);
        EXPECT_GT(psnr(picture(renderer, unculled, camera, {640, 360}), expected), 55);
    }
}

} // namespace
} // namespace lamina::test
