#include "support/rendering.hpp"

#include <lamina/gl/driver.hpp>
#include <lamina/measure/frame_time.hpp>

#include <thread>

namespace lamina::test {
namespace {

using Clocks = WithContext;

TEST_F(Clocks, LlvmpipesTimerQueriesAreNotTrusted) {
    if (!gl::driver().software) GTEST_SKIP() << "the driver is " << gl::driver().renderer;
    for (int round = 0; round < 10; ++round)
        EXPECT_EQ(choose_clock(), Clock::cpu_fenced);
}

TEST_F(Clocks, ZinksTimerQueriesAreTrustedEveryTime) {
    if (!gl::driver().renderer.starts_with("zink")) GTEST_SKIP() << "the driver is " << gl::driver().renderer;
    for (int round = 0; round < 10; ++round)
        EXPECT_EQ(choose_clock(), Clock::gpu_query);
}

// Work of 1 ms for each amount, of which the queries see `share`. Two readings in a row stall, in the query or outside.
bool is_trusted(double share, double wake_up_ms, int first_stall, bool query_stalls) {
    int reading = 0;
    return queries_agree_with_the_wall([&](int amount) {
        const double stall_ms = reading == first_stall || reading == first_stall + 1 ? 400 : 0;
        ++reading;
        return ClockReading{amount + wake_up_ms + stall_ms, share * amount + (query_stalls ? stall_ms : 0)};
    });
}

TEST(ClockChoice, SurvivesStallsAndLoad) {
    for (int first_stall = 0; first_stall < 30; ++first_stall) {
        for (const double wake_up_ms : {0.1, 20.0}) {
            for (const bool query_stalls : {false, true}) {
                EXPECT_TRUE(is_trusted(1, wake_up_ms, first_stall, query_stalls)) << first_stall;
                EXPECT_FALSE(is_trusted(0.4, wake_up_ms, first_stall, query_stalls)) << first_stall;
            }
        }
    }
}

// Sleeping gives a lower bound that no machine can miss.
TEST_F(Clocks, CountTheCpusPartOfAStepThatDraws) {
    const Scene scene = seen_from_above({});
    Pipeline pipeline = pipeline_of({"forward"});
    add_pass(pipeline, "slow", Stage::after_lighting, [](Graph& graph) {
        graph.custom([](StepContext&) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }).updates("color");
    });
    Renderer renderer(scene);
    renderer.use_clock(Clock::gpu_query);
    const auto draw = [&] { renderer.draw(pipeline, {.camera = scene.cameras[0], .size = {32, 32}, .timed = true}); };
    const FrameTime alone = FrameTimer(Clock::gpu_query).time(draw, 20);
    EXPECT_GE(renderer.pass_costs().at("slow").cpu_ms, 20);
    EXPECT_GE(alone.cpu_ms, 20);
    EXPECT_EQ(alone.frame_ms, std::max(alone.cpu_ms, alone.gpu_ms.value())); // and not their sum
    EXPECT_FALSE(FrameTimer(Clock::cpu_fenced).time(draw, 20).gpu_ms);

    std::vector<int> frames;
    const FrameTime in_flight = time_in_flight([&](int frame) {
        frames.push_back(frame);
        draw();
    });
    EXPECT_EQ(frames, gl::driver().profile == gl::Profile::gpu ? (std::vector{0, 1, 2}) : std::vector{0});
    EXPECT_GE(in_flight.cpu_ms, 20);
    EXPECT_GE(in_flight.frame_ms, in_flight.cpu_ms);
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
