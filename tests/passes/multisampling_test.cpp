#include "support/rendering.hpp"

namespace lamina::test {
namespace {

using Multisampling = WithContext;

// A bright square against a sky that is far darker there than its mean.
TEST_F(Multisampling, GivesEdgesTheirCoverageAndLeavesNoFringeAgainstTheSky) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = {0, 0, 0, 1}, .emission = {1, 0, 0}});
    scene.objects[0].world_from_object = place({}, dvec3(0.5), 10);
    scene.environment = vec3(1);
    scene.panorama =
        std::make_shared<Panorama>(64, [](vec3 direction) { return direction.y < 0 ? vec3(0, 1, 0) : vec3(0, 0, 9); });
    Pipeline pipeline = load_pipeline("forward");
    const FloatImage fine = floats(scene, pipeline, {512, 512});
    const auto error = [&](const FloatImage& drawn) {
        double sum = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            vec4 mean(0);
            for (int k = 0; k < 64; ++k)
                mean += fine.at(i % 64 * 8 + k % 8, i / 64 * 8 + k / 8) / 64.f;
            sum += square(length(vec3(drawn.pixels[size_t(i)] - mean)));
        }
        return sum;
    };
    const double jagged = error(floats(scene, pipeline, {64, 64}));
    pipeline.set("forward.samples", "4");
    EXPECT_LT(error(floats(scene, pipeline, {64, 64})), jagged / 8);

    // Glass behind the square takes nothing away from it.
    const FloatImage alone = floats(scene, pipeline, {64, 64});
    scene.add(0, scene.add({.shading = Shading::unlit, .base_color = {0, 0, 0, 0.9f}, .alpha_mode = AlphaMode::blend}),
              place({0, -1, 0}));
    for (size_t i = 0; const vec4 pixel : floats(scene, pipeline, {64, 64}).pixels)
        ASSERT_NEAR(pixel.r, alone.pixels[i++].r, 0.002);
}

} // namespace
} // namespace lamina::test
