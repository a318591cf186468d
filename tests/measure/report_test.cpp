#include "support/scratch.hpp"

#include <lamina/measure/report.hpp>
#include <lamina/measure/statistics.hpp>

namespace lamina::test {
namespace {

TEST(Statistics, FollowTheirDefinitions) {
    EXPECT_EQ(median({9, 1, 4, 2}), 3);
    EXPECT_DOUBLE_EQ(percentile({0, 100}, 0.95), 95);
    const Image black{{2, 1}, {{0, 0, 0, 255}, {0, 0, 0, 255}}};
    const Image one_red{{2, 1}, {{255, 0, 0, 0}, {0, 0, 0, 255}}};
    EXPECT_DOUBLE_EQ(psnr(black, one_red), 10 * std::log10(6));
    EXPECT_EQ(psnr(black, black), identical_db);
}

TEST(Reports, NameAWinnerOnlyWhereTheTimesLieApart) {
    BenchmarkResult result{"driver",
                           Clock::cpu_fenced,
                           {},
                           {{"a", {8, 8}, 0, 0, {20, 21, 22}, {}, 99}, {"b", {8, 8}, 0, 0, {10, 10.5, 11}, {}, 47.25}}};
    EXPECT_THAT(report_as_text(result), AllOf(HasSubstr("b is 2.00 times as fast as a."), HasSubstr("47.2 dB")));
    result.runs[1].frame_ms = {18, 20, 24};
    EXPECT_THAT(report_as_text(result), HasSubstr("No clear winner between b and a."));
}

} // namespace
} // namespace lamina::test
