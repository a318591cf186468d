#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

using Sponza = WithContext;

TEST_F(Sponza, EveryRendererGivesThePictureOfPlainForwardWithNoCulling) {
    const Path file = shared_data("sponza/Sponza.gltf");
    SKIP_WITHOUT(file);
    Scene scene = load_model(file);
    ASSERT_EQ(triangle_count(scene), 262'267);
    scene.environment = vec3(1);
    scene.panorama = daylight_sky();
    scene.lights = {daylight_sun()};
    scene.lights = with_scattered_lamps(scene, bounds_of(scene), 64);
    std::vector<Camera> cameras{framing_camera(bounds_of(scene), 16.0 / 9),
                                {.eye = {-9, 1.8, -0.3}, .target = {0, 2.8, -0.3}, .fov = 60}};
    Random random(4);
    for (int i = 0; i < 5; ++i)
        cameras.push_back({.eye = random.between({-12, 0.3f, -5}, {11, 9, 4.5f}),
                           .target = random.between({-12, 0, -5}, {11, 9, 5}),
                           .fov = 60});

    const auto on_gpu = std::make_shared<GpuScene>(std::move(scene));
    const auto pictures_of = [&](const char* name, const char* off) {
        Renderer renderer(on_gpu);
        Pipeline pipeline = load_pipeline(name);
        pipeline.disable(off);
        pipeline.disable("ssao"); // which needs depth before lighting
        std::vector<Image> pictures(cameras.size());
        std::ranges::transform(cameras, pictures.begin(), [&](const Camera& camera) {
            return picture(renderer, pipeline, camera, {640, 360});
        });
        return pictures;
    };
    const std::vector<Image> expected = pictures_of("forward-naive", "culling");
    for (const char* name : {"forward", "deferred", "visibility"}) {
        for (size_t i = 0; const Image& tuned : pictures_of(name, "ssao")) {
            const double agreement = psnr(tuned, expected[i++]);
            fmt::print("{}: {:.1f} dB\n", name, agreement);
            EXPECT_GT(agreement, 45) << name;
        }
    }
}

} // namespace
} // namespace lamina::test
