#include "measure/made_up.hpp"

#include <lamina/base/random.hpp>
#include <lamina/measure/plot.hpp>
#include <lamina/measure/suite.hpp>

namespace lamina::test {
namespace {

using testing::ElementsAre;

Finding first_finding(const BenchmarkResult& result) {
    return sweeps_of(result).at(0).findings().at(0);
}

// They meet at 100 lights.
dvec2 crossing_lines(double lights) {
    return {10 + 0.2 * lights, 20 + 0.1 * lights};
}

TEST(Findings, NameAWinnerOnlyWhereTheIntervalsLieApart) {
    EXPECT_EQ(first_finding(one_cell({run_of("a", 21), run_of("b", 10.5)})).sentence, "b is 2.00 times as fast as a.");
    EXPECT_EQ(first_finding(one_cell({run_of("a", 21, 1), run_of("b", 20, 1)})).sentence,
              "No clear winner between a and b.");
    EXPECT_THAT(first_finding(one_cell({{"a", {20, 20, 20}}, {"b", {1, 1, 1}}})).sentence,
                AllOf(HasSubstr("No clear winner"), HasSubstr("6 frames")));
}

TEST(Findings, NoiseAloneSeldomWins) {
    Random random(1);
    int wins = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        std::array<BenchmarkRun, 2> runs;
        for (int frame = 0; frame < 2 * (6 + trial % 30); ++frame)
            runs[frame % 2].frame_ms.push_back(10 - 5 * std::log(1 - random.between(0, 1)));
        wins += is_clearly_faster(runs[0], runs[1]) || is_clearly_faster(runs[1], runs[0]) ? 1 : 0;
    }
    EXPECT_LT(wins, 15);
}

TEST(Findings, TheCrossoverIsWhereTheLinesMeet) {
    const Finding finding = first_finding(light_sweep(crossing_lines));
    EXPECT_NEAR(finding.crossover.value_or(0), 100, 1e-9);
    EXPECT_EQ(finding.sentence, "Against forward, deferred is faster from about 100 lights on: 1.34 to 1.75 times as "
                                "fast. forward is faster at 0, 16 and 64 lights.");

    const Finding noisy = first_finding(light_sweep(crossing_lines, 3));
    EXPECT_NEAR(noisy.crossover.value_or(0), 100, 1e-9);
    EXPECT_THAT(noisy.sentence, HasSubstr("No clear winner at 64 lights."));
}

TEST(Findings, ThereIsNoCrossoverUnlessTheLeadIsTakenAndKept) {
    const Finding always = first_finding(light_sweep([](double) { return dvec2(10, 15); }));
    EXPECT_EQ(always.sentence, "Against deferred, forward is faster throughout: 1.50 times as fast.");
    const Finding dip = first_finding(light_sweep([](double lights) { return dvec2(10, lights == 64 ? 5 : 15); }));
    EXPECT_THAT(dip.sentence, HasSubstr("deferred is faster at 64 lights."));
    EXPECT_FALSE(always.crossover || dip.crossover);
}

TEST(Findings, ASkippedPipelineLosesOnlyIfItIsFarBehind) {
    EXPECT_EQ(first_finding(one_cell({too_slow("a", 900), run_of("b", 10)})).sentence, "b is faster than a.");
    const BenchmarkResult close = one_cell({too_slow("a", 11), run_of("b", 10)});
    EXPECT_TRUE(sweeps_of(close).at(0).findings().empty());
    EXPECT_THAT(remarks_on(close), ElementsAre(HasSubstr("CPU limits"), HasSubstr("1 run was skipped")));
}

TEST(Findings, ADifferentPictureIsSaidPlainly) {
    BenchmarkResult result = one_cell({run_of("a", 20), run_of("b", 10)});
    EXPECT_THAT(remarks_on(result), ElementsAre(HasSubstr("drew the same pictures"), HasSubstr("CPU limits")));
    result.cells[0].runs[1].psnr_db = 31;
    EXPECT_THAT(remarks_on(result),
                ElementsAre(HasSubstr("b did not draw the same picture as a"), HasSubstr("CPU limits")));
    EXPECT_THAT(first_finding(result).sentence, HasSubstr("the pictures differ"));
}

TEST(Findings, MultisamplingHasACostAndNoWinner) {
    BenchmarkResult result = one_cell({run_of("a", 10), run_of("b", 5)});
    result.cells.push_back(
        {{.scene = "room", .msaa = 4}, {run_of("a", 25), {.pipeline = "b", .skip = Skip::no_multisampling}}});
    const Sweep sweep = sweeps_of(result).at(0);
    EXPECT_EQ(sweep.findings().at(0).sentence, "With 4 samples a pixel, a takes 2.50 times as long as with 1.");
    EXPECT_EQ(sweep.findings().at(1).sentence, "b cannot multisample.");
    EXPECT_EQ(sweep.winner_in(result.cells[1]), nullptr);
}

TEST(Plots, MarkTheCrossoverBetweenItsSteps) {
    const BenchmarkResult result = light_sweep(crossing_lines);
    const Plot plot = plot_of(sweeps_of(result).at(0));
    const double share = std::log(100.0 / 64) / std::log(4);
    EXPECT_NEAR(plot.crossovers.at(0).place, glm::mix(plot.x_ticks.at(2).place, plot.x_ticks.at(3).place, share), 1e-9);
    // `deferred` takes 20 ms with no lights.
    const auto tick = std::ranges::find(plot.y_ticks, "20", &Plot::Mark::label);
    ASSERT_NE(tick, plot.y_ticks.end());
    EXPECT_NEAR(plot.lines.at(1).points.at(0).y.value, tick->place, 1e-9);
}

TEST(Suites, TheStandardOneVariesOneAxisAtATime) {
    const Bounds bounds{dvec3(0), {30, 0, 40}};
    const BenchmarkResult planned{.cells = standard_sweeps("room", bounds, {all_axes.begin(), all_axes.end()}, {})};
    const Conditions middle{"room", 64, 4};
    std::vector<Axis> axes;
    for (const Sweep& sweep : sweeps_of(planned)) {
        axes.push_back(sweep.axis);
        EXPECT_THAT(sweep.pipelines, testing::IsSupersetOf(architectures()));
        for (const BenchmarkCell* cell : sweep.cells)
            EXPECT_EQ(cell->at.with(sweep.axis, middle), middle) << cell->at.text();
    }
    EXPECT_THAT(axes, testing::ElementsAreArray(all_axes));
}

TEST(Suites, ListsMoveTheMiddleOrGiveTheSteps) {
    std::vector<std::string> cells;
    for (const BenchmarkCell& cell :
         standard_sweeps("room", {dvec3(0), dvec3(1)}, {Axis::msaa},
                         {.lights = {5}, .radii = {2}, .sizes = {{8, 8}}, .overdraws = {1, 3}}))
        cells.push_back(cell.at.text(Axis::radius));
    EXPECT_THAT(cells, ElementsAre("room, 5 added lights, 8x8", "room, 5 added lights, 8x8, 4 samples a pixel",
                                   "room, 5 added lights, 8x8, overdraw 3"));
}

} // namespace
} // namespace lamina::test
