#include "support/rendering.hpp"

#include <lamina/app/setup.hpp>

#include <algorithm>

namespace lamina::test {
namespace {

constexpr double alike_db = 38;

// A demo whose first control is the pass that it is about.
struct TechniqueDemo : WithContext, testing::WithParamInterface<std::string> {};

TEST_P(TechniqueDemo, ShowsItsPassPlainlyAndAlikeInEachRenderer) {
    StagedScene staged = find_demo(GetParam())->stage();
    Pipeline deferred = make_pipeline("deferred", staged, {});
    deferred.prepare(staged.scene);
    Renderer renderer(staged.scene);
    const auto drawn = [&](const Pipeline& pipeline) {
        return picture(renderer, pipeline, staged.scene.cameras.at(0), {480, 270});
    };
    const Image as_staged = drawn(deferred);
    for (const char* other : {"forward", "visibility"})
        EXPECT_GE(psnr(as_staged, drawn(make_pipeline(other, staged, {}))), alike_db) << other;

    const std::string& pass = staged.controls.at(0);
    const Pipeline::Slot* slot = deferred.find(pass);
    slot != nullptr && slot->enabled ? deferred.disable(pass) : deferred.enable(pass);
    EXPECT_LT(psnr(as_staged, drawn(deferred)), alike_db) << pass;
}

INSTANTIATE_TEST_SUITE_P(, TechniqueDemo,
                         testing::Values("phong", "normal-mapping", "bump-mapping", "displacement", "billboards",
                                         "reflection", "shadows", "lightmap", "ssao", "many-lights"),
                         [](const auto& run) {
                             std::string name = run.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

using LightmapDemo = WithContext;

// No lamp shines on the ceilings, so what reaches them has bounced.
TEST_F(LightmapDemo, HasItsBounceInTheBakedRoomOnly) {
    StagedScene staged = find_demo("lightmap")->stage();
    Pipeline pipeline = make_pipeline("deferred", staged, {});
    pipeline.prepare(staged.scene);
    Renderer renderer(staged.scene);
    const auto ceiling = [&](double x) {
        const Camera camera{.eye = {x, 2.2, 1}, .target = {x, 2.8, 0}, .fov = 10};
        return largest(center_of(floats(renderer, pipeline, camera, {32, 32})));
    };
    const float baked = ceiling(-2.2);
    const float live = ceiling(1);
    EXPECT_GT(baked, 3 * live);
    pipeline.disable("lightmap");
    EXPECT_NEAR(ceiling(-2.2), live, 0.1 * live);
}

} // namespace
} // namespace lamina::test
