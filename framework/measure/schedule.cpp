#include <lamina/measure/schedule.hpp>
#include <lamina/measure/statistics.hpp>

#include <algorithm>
#include <utility>

namespace lamina {
namespace {

constexpr size_t safe_lamp_pixels = size_t{1} << 27; // even in software, so many take under a second
constexpr size_t probe_growth = 4;
constexpr int untimed_frames = 4; // the picture, a warm-up, and two for the passes' times

// The first few pipelines that are in the running may overrun the budget, so that a heavy scene still gets an answer.
constexpr size_t most_leaders = 3;
constexpr double leaders_spread = 3; // times the fastest one's frame
constexpr double leaders_overrun = 4;

constexpr double warm_up_ms = 200; // lets a GPU raise its clock
constexpr int most_warm_up_rounds = 200;
constexpr int most_rounds = 2000;
constexpr int profiles_of_fixed_frames = 10;

} // namespace

Schedule::Schedule(size_t contestants, size_t lamps, ivec2 size, Effort effort, Method method)
    : effort_(effort), method_(method), lamps_(lamps), entries_(contestants) {
    const size_t safe = std::max<size_t>(safe_lamp_pixels / area(size), 2);
    for (size_t contestant = 0; contestant < contestants; ++contestant)
        turns_.push_back(trial(contestant, effort.budget_ms == Effort::unlimited ? lamps : safe));
}

void Schedule::took(double ms) {
    const Turn done = turn();
    turns_.pop_front();
    spent_ms_ += ms;
    Entry& entry = entries_[done.contestant];
    if (done.purpose == Purpose::probe) follow_probe(done, ms);
    if (done.purpose == Purpose::picture) turns_.push_front({done.contestant, Purpose::warm_up, lamps_});
    if (done.purpose == Purpose::warm_up) warm_ms_ += ms;
    if (done.purpose == Purpose::timed) entry.timed_ms += ms / method_.frames_per_timing;
    if (done.purpose != Purpose::probe && round_ == 0) entry.frame_ms = std::min(entry.frame_ms, ms);
    if (!turns_.empty()) return;
    if (round_ == 0) admit();
    if (!has_had_enough()) plan_round();
}

std::optional<double> Schedule::too_slow(size_t contestant) const {
    return entries_[contestant].is_skipped ? std::optional(entries_[contestant].frame_ms) : std::nullopt;
}

Schedule::Turn Schedule::trial(size_t contestant, size_t lamps) const {
    return {contestant, lamps < lamps_ ? Purpose::probe : Purpose::picture, std::min(lamps, lamps_)};
}

// A frame's time is a fixed part and a part that grows with the lamps. So it grows no faster than they do, and two
// probes that lie well apart foretell it.
void Schedule::follow_probe(const Turn& turn, double ms) {
    Entry& entry = entries_[turn.contestant];
    const auto all = static_cast<double>(lamps_);
    const dvec2 probe(turn.lamps, ms);
    const dvec2 rise = entry.probe && ms > 1.5 * entry.probe->y ? probe - *entry.probe : dvec2(1, 0);
    const double expected_ms = ms + rise.y / rise.x * (all - probe.x);
    if (expected_ms > std::clamp(leaders_spread * fastest_ms(), affordable_ms(), leaders_overrun * affordable_ms())) {
        // One slow frame may have been building programs.
        entry.is_skipped = std::exchange(entry.is_warned, true);
        if (entry.is_skipped)
            entry.frame_ms = expected_ms;
        else
            turns_.push_front(turn);
        return;
    }
    entry.is_warned = false;
    entry.probe = probe;
    const bool all_are_safe = ms * all / probe.x <= leaders_overrun * affordable_ms();
    turns_.push_front(trial(turn.contestant, all_are_safe ? lamps_ : turn.lamps * probe_growth));
}

double Schedule::fastest_ms() const {
    return std::ranges::min(entries_, {}, &Entry::frame_ms).frame_ms;
}

// The longest round of which the budget holds enough.
double Schedule::affordable_ms() const {
    const int timed = std::min(effort_.frames.value_or(enough_for_a_median), enough_for_a_median);
    return effort_.budget_ms / (timed * frames_per_round() + untimed_frames);
}

// The leaders come first, and then the others from the fastest down.
void Schedule::admit() {
    std::vector<Entry*> others;
    double round_ms = 0;
    size_t leaders = 0;
    const auto add = [&](Entry& entry, double limit_ms) {
        entry.is_skipped = round_ms + entry.frame_ms > limit_ms;
        round_ms += entry.is_skipped ? 0 : entry.frame_ms;
    };
    for (Entry& entry : entries_) {
        if (entry.is_skipped) continue;
        if (entry.frame_ms <= leaders_spread * fastest_ms() && leaders++ < most_leaders)
            add(entry, leaders_overrun * affordable_ms());
        else
            others.push_back(&entry);
    }
    std::ranges::sort(others, {}, &Entry::frame_ms);
    for (Entry* entry : others)
        add(*entry, affordable_ms());
}

// One that is far behind needs no more frames to show it.
bool Schedule::sits_out(const Entry& entry) const {
    return entry.is_skipped || (!effort_.frames && timed_rounds_ >= enough_for_a_median &&
                                entry.frame_ms > leaders_spread * fastest_ms() && entry.timed_ms > affordable_ms());
}

bool Schedule::has_had_enough() const {
    if (std::ranges::all_of(entries_, &Entry::is_skipped)) return true;
    if (effort_.frames) return timed_rounds_ == *effort_.frames;
    double round_ms = 0;
    for (const Entry& entry : entries_)
        round_ms += sits_out(entry) ? 0 : entry.frame_ms;
    return timed_rounds_ == most_rounds ||
           (timed_rounds_ >= enough_for_a_median && spent_ms_ + round_ms * frames_per_round() > effort_.budget_ms);
}

// Each round starts with another contestant, so that none always follows the same one.
void Schedule::plan_round() {
    ++round_;
    const auto add_all = [&](Purpose purpose) {
        for (size_t place = 0; place < entries_.size(); ++place) {
            const size_t contestant = (place + static_cast<size_t>(round_)) % entries_.size();
            if (!sits_out(entries_[contestant])) turns_.push_back({contestant, purpose, lamps_, round_});
        }
    };
    if (warm_ms_ < std::min(warm_up_ms, affordable_ms()) && round_ <= most_warm_up_rounds)
        return add_all(Purpose::warm_up);
    add_all(Purpose::timed);
    const int profile_every = effort_.frames ? (*effort_.frames - 1) / profiles_of_fixed_frames + 1 : 4;
    if (method_.profiles_often || timed_rounds_ % profile_every == 0) add_all(Purpose::profiled);
    ++timed_rounds_;
}

} // namespace lamina
