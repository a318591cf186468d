#include <lamina/base/random.hpp>
#include <lamina/measure/statistics.hpp>

#include <gtest/gtest.h>

#include <numeric>

namespace lamina::test {
namespace {

// Each value is its own rank.
std::vector<double> ranks(size_t count) {
    std::vector<double> values(count);
    std::iota(values.rbegin(), values.rend(), 1);
    return values;
}

dvec2 ends(size_t count, double share) {
    const Estimate found = estimate(ranks(count), share);
    return {found.low, found.high};
}

TEST(Statistics, FollowTheirDefinitions) {
    EXPECT_EQ(median({9, 1, 4, 2}), 3);
    EXPECT_DOUBLE_EQ(percentile({0, 100}, 0.95), 95);
    const Image black{{2, 1}, {{0, 0, 0, 255}, {0, 0, 0, 255}}};
    const Image one_red{{2, 1}, {{255, 0, 0, 0}, {0, 0, 0, 255}}};
    EXPECT_DOUBLE_EQ(psnr(black, one_red), 10 * std::log10(6));
    EXPECT_EQ(psnr(black, black), identical_db);
}

TEST(Statistics, IntervalsHaveTheRanksOfTheSignTest) {
    EXPECT_EQ(ends(enough_for_a_median, 0.5), dvec2(1, 6));
    EXPECT_EQ(ends(10, 0.5), dvec2(2, 9));
    EXPECT_EQ(ends(20, 0.5), dvec2(6, 15));
    EXPECT_EQ(ends(100, 0.5), dvec2(40, 61));
    EXPECT_EQ(ends(10'000, 0.5), dvec2(4902, 5099)); // 1.96 deviations of 50 to each side
}

TEST(Statistics, TooFewValuesBoundNothing) {
    EXPECT_TRUE(all(isinf(ends(enough_for_a_median - 1, 0.5))));
    // All values lie below the 95th percentile with a chance of 0.95^n, which is under 2.5% from n = 72.
    EXPECT_TRUE(std::isinf(ends(71, 0.95).y));
    EXPECT_EQ(ends(72, 0.95).y, 72);
}

TEST(Statistics, IntervalsHoldThePercentilesOfASkewedDistribution) {
    constexpr int trials = 2000;
    Random random(1);
    for (const double share : {0.5, 0.95}) {
        const double truth = -std::log(1 - share);
        int held = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<double> exponential(200);
            std::ranges::generate(exponential, [&] { return -std::log(1.0 - random.between(0, 1)); });
            const Estimate found = estimate(exponential, share);
            held += found.low <= truth && truth <= found.high ? 1 : 0;
        }
        EXPECT_GT(held, 0.94 * trials) << share;
        EXPECT_LT(held, 0.985 * trials) << share;
    }
}

} // namespace
} // namespace lamina::test
