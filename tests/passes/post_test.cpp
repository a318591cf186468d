#include "support/rendering.hpp"

namespace lamina::test {
namespace {

struct Post : WithContext {
    Pipeline pipeline = load_pipeline("deferred");

    void keep_only(std::string_view pass) {
        for (const char* other : {"bloom", "exposure", "fxaa"})
            if (other != pass) pipeline.disable(other);
        pipeline.set("tonemap.operator", "none");
    }
};

// Glows with `radiance`, at a base exposure of 1.
Scene glowing(vec3 radiance) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = {0, 0, 0, 1}, .emission = radiance});
    scene.environment = vec3(1);
    return scene;
}

vec3 linear(glm::u8vec4 pixel) {
    const vec3 c = vec3(pixel) / 255.f;
    return mix(pow((c + 0.055f) / 1.055f, vec3(2.4f)), c / 12.92f, lessThan(c, vec3(0.04045f)));
}

vec3 mean_light(const Image& image) {
    dvec3 sum(0);
    for (const glm::u8vec4 pixel : image.pixels)
        sum += linear(pixel);
    return sum / static_cast<double>(image.pixels.size());
}

TEST_F(Post, TheOutputIsEncodedOnceWithOrWithoutToneMapping) {
    keep_only("");
    EXPECT_THAT(picture(glowing({0.216f, 0, 5}), pipeline, {8, 8}).at(3, 3), IsNear(vec3(128, 0, 255), 0));
    pipeline.disable("tonemap");
    EXPECT_THAT(picture(glowing({0.216f, 0, 5}), pipeline, {8, 8}).at(3, 3), IsNear(vec3(128, 0, 255), 0));
}

// The expected values are the published curves, worked out for grey.
TEST_F(Post, EachToneCurveFollowsItsFormula) {
    keep_only("");
    const auto mapped = [&](const char* curve, float grey) {
        pipeline.set("tonemap.operator", curve);
        return mean_light(picture(glowing(vec3(grey)), pipeline, {8, 8}));
    };
    EXPECT_THAT(mapped("neutral", 0.5f), IsNear(vec3(0.46f), 0.004));
    EXPECT_THAT(mapped("neutral", 2), IsNear(vec3(1 - 0.24f * 0.24f / (1.96f + 0.24f - 0.76f)), 0.004));
    const float v = 0.3f / 0.6f;
    EXPECT_THAT(mapped("aces", 0.3f),
                IsNear(vec3((v * (v + 0.0245786f) - 0.00009f) / (v * (0.983729f * v + 0.432951f) + 0.238081f)), 0.004));
    EXPECT_THAT(mapped("agx", 0.18f), IsNear(vec3(std::pow(0.5f, 2.2f)), 0.006)); // middle grey is its curve's middle
}

TEST_F(Post, BloomSpreadsLightAndKeepsItsSum) {
    keep_only("bloom");
    Scene scene = glowing(vec3(0));
    scene.add(0, scene.add({.shading = Shading::unlit, .base_color = vec4(0.9f)}), place({0, 1, 0}, dvec3(0.125)));
    pipeline.set("bloom.strength", "0.5");
    const Image bloomed = picture(scene, pipeline, {256, 256});
    EXPECT_THAT(mean_light(bloomed) / (0.9f / 64), IsNear(vec3(1), 0.04));
    EXPECT_GT(bloomed.at(128 + 20, 128).r, bloomed.at(128 + 30, 128).r);
    EXPECT_GT(bloomed.at(128 + 30, 128).r, 10);
    EXPECT_NEAR(bloomed.at(128 + 24, 128).r, bloomed.at(128, 127 - 24).r, 2);
}

TEST_F(Post, ExposureBringsAViewTowardsTheMiddleTones) {
    keep_only("exposure");
    const auto exposed = [&](float grey) { return mean_light(picture(glowing(vec3(grey)), pipeline, {16, 16})).r; };
    EXPECT_NEAR(exposed(0.05f), std::sqrt(0.05 * 0.2), 0.003); // half of the way, in stops
    EXPECT_NEAR(exposed(0.4f), 0.4, 0.005);
    EXPECT_NEAR(exposed(1e-3f), 0.2 / std::exp2(1.5), 0.003); // but never further off than this
    pipeline.set("exposure.adaptation", "0");
    EXPECT_NEAR(exposed(0.95f), 0.5 * std::exp2(0.5), 0.01); // and less far into the highlights
    pipeline.set("exposure.adaptation", "1");
    pipeline.set("exposure.compensation", "1");
    EXPECT_NEAR(exposed(0.05f), 0.4, 0.01);
}

TEST_F(Post, ExposureDoesNotBurnTheSkyOutForABlackModel) {
    keep_only("exposure");
    Scene scene = seen_from_above({.base_color = {0.001f, 0.001f, 0.001f, 1}, .specular_weight = 0});
    scene.environment = vec3(1);
    scene.cameras[0].orthographic_height = 8;
    EXPECT_NEAR(floats(scene, pipeline, {32, 32}, "color").at(0, 0).r, 1, 0.1);
}

TEST_F(Post, FxaaComesCloserToASupersampledPictureAndLeavesFlatAreasAlone) {
    Scene scene = glowing(vec3(0.02f));
    const size_t red = scene.add({.shading = Shading::unlit, .base_color = {1, 0.1f, 0.1f, 1}});
    for (int i = 0; i < 4; ++i)
        scene.add(0, red, place({i % 2 - 0.5, 1, i < 2 ? -0.5 : 0.5}, dvec3(0.3), 5 + 23 * i));
    keep_only("");
    const Image fine = picture(scene, pipeline, {1024, 1024});
    const Image jagged = picture(scene, pipeline, {128, 128});
    const Image reference = shrunk(fine, 8);
    pipeline.enable("fxaa");
    const Image smooth = picture(scene, pipeline, {128, 128});
    EXPECT_GT(psnr(smooth, reference), psnr(jagged, reference) + 4);
    EXPECT_EQ(smooth.at(32, 32), jagged.at(32, 32));
}

TEST_F(Post, ABulbShowsWhereItsLampIsUnlessItIsHidden) {
    Scene scene = glowing(vec3(0));
    scene.lights = {{.color = {0, 1, 0}, .position = {0.5, 1, -0.5}, .bulb_radius = 0.1f},
                    {.position = {-0.5, -1, 0.5}, .bulb_radius = 0.1f}};
    const FloatImage drawn = floats(scene, pipeline, {100, 100});
    EXPECT_GT(drawn.at(75, 25).g, 1);
    EXPECT_EQ(drawn.at(75, 25).r, 0);
    EXPECT_EQ(drawn.at(75, 31).g, 0);
    EXPECT_EQ(drawn.at(25, 75).g, 0);
}

} // namespace
} // namespace lamina::test
