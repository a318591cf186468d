#include <lamina/platform/events.hpp>

#include <gmock/gmock.h>

namespace lamina::test {
namespace {

TEST(Events, EachClickAndCommandKeyEndsAFrameAndTypingDoesNot) {
    using enum Event::Kind;
    const Event enter{.kind = key, .is_command = true};
    std::deque<Event> queue{{move}, {move}, {button}, {button}, {key}, {character}, {key}, enter, enter, {move}};
    std::vector<size_t> frames;
    while (!queue.empty())
        frames.push_back(take_frame_of_events(queue).size());
    EXPECT_THAT(frames, testing::ElementsAre(2, 1, 1, 4, 1, 1));
}

} // namespace
} // namespace lamina::test
