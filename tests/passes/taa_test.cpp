#include "support/rendering.hpp"

#include <lamina/scene/rig.hpp>

namespace lamina::test {
namespace {

using Taa = WithContext;

constexpr ivec2 size(128);

// Thin spokes, turned every way, over a dark floor.
Scene wheel() {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0.1f, 0.1f, 0.1f, 1}});
    scene.environment = vec3(1);
    for (int spoke = 0; spoke < 11; ++spoke)
        add_unlit(scene, shapes::plane(), vec3(0.9f), place({0, 0.01, 0}, {0.9, 1, 0.012}, 3 + spoke * 16.4));
    return scene;
}

TEST_F(Taa, ComesCloserToASupersampledPictureThanFxaaWhetherTheCameraMovesOrNot) {
    const Scene scene = wheel();
    Renderer renderer(scene);
    const Image truth =
        shrunk(picture(renderer, pipeline_of({"gbuffer", "deferred", "tonemap"}), scene.cameras[0], size * 8), 8);
    const double fxaa =
        psnr(truth, picture(renderer, pipeline_of({"gbuffer", "deferred", "tonemap", "fxaa"}), scene.cameras[0], size));
    for (const char* filter : {"sharp", "bilinear"}) {
        Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "tonemap", "taa"});
        pipeline.set("taa.filter", filter);
        EXPECT_GT(psnr(truth, read_image(renderer.draw_finished(pipeline, {scene.cameras[0], size}))), fxaa + 4);
    }
    const Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "tonemap", "taa"});
    Image panned;
    for (int frame = -15; frame <= 0; ++frame) {
        Shot shot{.camera = scene.cameras[0], .size = size, .number = frame};
        shot.camera.eye.x = shot.camera.target.x = 0.007 * frame;
        panned = read_image(renderer.draw(pipeline, shot));
    }
    EXPECT_GT(psnr(truth, panned), fxaa + 0.5);
}

// A red tile that crosses a grey floor at 4 pixels a frame.
Scene sliding_tile() {
    Scene scene = wheel();
    const auto track = std::make_shared<Track>(Track{.times = {0, 1}, .values = {-1, 0.02f, 0, 0.875f, 0.02f, 0}});
    Rig rig{.nodes = {{.scale = dvec3(0.2)}}, .channels = {{Rig::Property::translation, 0, track}}, .duration = 1};
    scene.rigs = {{std::make_shared<Rig>(rig)}};
    add_unlit(scene, shapes::plane(), {1, 0, 0}, dmat4(1)).mount = Mount{};
    return scene;
}

TEST_F(Taa, LeavesNoTrailBehindAMovingObject) {
    const Scene scene = sliding_tile();
    Renderer renderer(scene);
    const Image image = read_image(
        renderer.draw_finished(pipeline_of({"gbuffer", "deferred", "tonemap", "taa"}), {scene.cameras[0], size, 0.8}));
    const dvec2 middle = projected({0.5, 0, 0}, scene.cameras[0], size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const dvec2 gap = abs(dvec2(x, y) + 0.5 - middle) - 0.2 * 64;
            const int redness = image.at(x, y).r - image.at(x, y).g;
            if (std::abs(std::max(gap.x, gap.y)) < 2) continue;
            ASSERT_TRUE(std::max(gap.x, gap.y) < 0 ? redness > 180 : redness <= 1) << x << ", " << y << ": " << redness;
        }
    }
}

TEST_F(Taa, MotionVectorsAreThePixelsThatTheObjectAndTheCameraMoved) {
    const Scene scene = sliding_tile();
    Renderer renderer(scene);
    const Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "tonemap", "taa"});
    Shot shot{scene.cameras[0], size, 0.5, {true, "motion"}};
    renderer.draw(pipeline, shot);
    shot.time += 1.0 / 30;
    shot.camera.eye.z = shot.camera.target.z = 3.0 / 64;
    const FloatImage motion = read_float_image(renderer.draw(pipeline, shot));
    EXPECT_THAT(vec3(vec2(motion.at(64, 64)) * 128.f, 0), IsNear(vec3(4, 3, 0), 0.02));
    EXPECT_THAT(vec3(vec2(motion.at(20, 20)) * 128.f, 0), IsNear(vec3(0, 3, 0), 0.02));
}

} // namespace
} // namespace lamina::test
