#include "support/rendering.hpp"

#include <lamina/gl/driver.hpp>

namespace lamina::test {
namespace {

using Clocks = WithContext;

TEST_F(Clocks, LlvmpipesTimerQueriesAreNotTrusted) {
    if (!gl::driver().software) GTEST_SKIP() << "the driver is " << gl::driver().renderer;
    for (int round = 0; round < 10; ++round)
        EXPECT_EQ(choose_clock(), Clock::cpu_fenced);
}

TEST_F(Clocks, BothGiveATimeForEachPassThatRan) {
    const Scene scene = seen_from_above({});
    const Pipeline pipeline = load_pipeline("deferred");
    for (const Clock clock : {Clock::gpu_query, Clock::cpu_fenced}) {
        Renderer renderer(scene);
        renderer.use_clock(clock);
        EXPECT_TRUE(renderer.pass_costs().empty());
        for (int frame = 0; frame < 3; ++frame)
            renderer.draw(pipeline, {.camera = scene.cameras[0], .size = {32, 32}, .timed = true});
        gl::finish();
        std::vector<std::string> passes;
        for (const auto& [pass, cost] : renderer.pass_costs()) {
            passes.push_back(pass);
            EXPECT_GT(cost.cpu_ms, 0) << pass;
        }
        EXPECT_THAT(passes, testing::UnorderedElementsAre("frame", "culling", "gbuffer", "ssao", "deferred", "bloom",
                                                          "exposure", "tonemap", "fxaa"));
    }
}

} // namespace
} // namespace lamina::test
