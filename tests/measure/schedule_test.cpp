#include <lamina/measure/schedule.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <set>

namespace lamina::test {
namespace {

using Purpose = Schedule::Purpose;
using testing::Each;
using testing::ElementsAre;

// A cell whose frames take a fixed time and a time for each lamp.
struct Simulated {
    Schedule schedule;
    std::vector<int> frames;
    std::vector<Schedule::Turn> timed;
    double total_ms = 0;
    double longest_ms = 0;

    Simulated(const std::vector<dvec2>& costs, size_t lamps, Effort effort, double building_ms = 0)
        : schedule(costs.size(), lamps, {1280, 720}, effort), frames(costs.size()) {
        for (std::set<size_t> built; !schedule.is_done();) {
            const Schedule::Turn turn = schedule.turn();
            const double ms = dot(costs[turn.contestant], dvec2(1, turn.lamps));
            total_ms += ms;
            longest_ms = std::max(longest_ms, ms);
            schedule.took(ms + (built.insert(turn.contestant).second ? building_ms : 0));
            if (turn.purpose != Purpose::timed) continue;
            EXPECT_EQ(turn.lamps, lamps);
            ++frames[turn.contestant];
            timed.push_back(turn);
        }
    }
};

TEST(Schedules, FillTheBudgetWithEqualTurnsInChangingOrder) {
    const Simulated cell({{100, 0}, {120, 0}, {80, 0}}, 64, {12'000});
    EXPECT_NEAR(cell.total_ms, 12'000, 300);
    EXPECT_THAT(cell.frames, Each(cell.frames[0]));
    EXPECT_GT(cell.frames[0], 25);
    std::set<size_t> starters;
    for (size_t i = 0; i < cell.timed.size(); i += 3) {
        EXPECT_EQ(cell.timed[i].round, cell.timed[i + 2].round);
        starters.insert(cell.timed[i].contestant);
    }
    EXPECT_EQ(starters.size(), 3);
}

TEST(Schedules, GiveAFastDriverManyFrames) {
    const Simulated cell({{0.4, 0}, {0.5, 0}}, 64, {});
    EXPECT_THAT(cell.frames, Each(testing::Ge(1000)));
    EXPECT_GT(cell.timed.front().round, 100); // of warming up
    EXPECT_LT(cell.total_ms, Effort().budget_ms);
}

TEST(Schedules, SkipAFrameOfMinutesWithoutDrawingIt) {
    const Simulated cell({{100, 0.002}, {100, 3}}, 65'536, {12'000});
    EXPECT_FALSE(cell.schedule.too_slow(0));
    EXPECT_NEAR(cell.schedule.too_slow(1).value_or(0), 100 + 3 * 65'536, 1);
    EXPECT_EQ(cell.frames[1], 0);
    EXPECT_LT(cell.longest_ms, 3000);
    EXPECT_LE(cell.total_ms, 12'500);

    const Simulated alone({{100, 3}}, 65'536, {12'000});
    EXPECT_TRUE(alone.schedule.too_slow(0));
    EXPECT_LT(alone.total_ms, 12'000);
}

TEST(Schedules, DoNotTakeBuildingProgramsForSlowness) {
    const Simulated cell({{100, 0.01}, {100, 0.02}}, 4096, {12'000}, 60'000);
    EXPECT_THAT(cell.frames, Each(6));
}

TEST(Schedules, LetTheFirstThreeRivalsOverrunButNoOther) {
    const Simulated cell({{1100, 0}, {900, 0}, {1000, 0}, {800, 0}}, 0, {12'000});
    EXPECT_THAT(cell.frames, ElementsAre(6, 6, 6, 0));
    EXPECT_LE(cell.total_ms, 4 * 12'000);
}

TEST(Schedules, SpendLittleOnOneThatIsFarBehind) {
    const Simulated cell({{20, 0}, {22, 0}, {500, 0}}, 0, {12'000});
    EXPECT_EQ(cell.frames[2], 6);
    EXPECT_GT(cell.frames[0], 100);
}

TEST(Schedules, GiveExactlyTheFramesThatWereAskedFor) {
    for (const int frames : {1, 8, 2500})
        EXPECT_THAT(Simulated({{1, 0}, {100, 3}}, 65'536, {Effort::unlimited, frames}).frames, Each(frames));
    EXPECT_THAT(Simulated({{1, 0}, {100, 3}}, 65'536, {12'000, 40}).frames, ElementsAre(40, 0));
}

} // namespace
} // namespace lamina::test
