#pragma once

#include <lamina/base/math.hpp>

#include <deque>
#include <limits>
#include <optional>
#include <vector>

namespace lamina {

// How long a cell is measured.
struct Effort {
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    double budget_ms = 13'000;
    std::optional<int> frames; // timed frames of each pipeline that is not skipped; else as many as the budget holds
};

// Decides which pipeline of a cell draws next, from the times so far. It draws nothing itself.
//
// First each is tried alone, with more and more of the lamps, until its frame time is known or is sure to be too long.
// Those that fit the budget then take turns.
class Schedule {
public:
    enum class Purpose { probe, picture, warm_up, timed, profiled };

    struct Turn {
        size_t contestant;
        Purpose purpose;
        size_t lamps;  // fewer than all only in a probe
        int round = 0; // 0 during the trials
    };

    // A timed turn draws `frames_per_timing` frames to time one. With `profiles_often`, each is followed by a profiled
    // one.
    struct Method {
        int frames_per_timing;
        bool profiles_often;
    };

    Schedule(size_t contestants, size_t lamps, ivec2 size, Effort effort, Method method = {1, false});

    bool is_done() const { return turns_.empty(); }
    const Turn& turn() const { return turns_.front(); }

    // Ends that turn.
    void took(double ms);

    // For one that was skipped, how long its frame would take.
    std::optional<double> too_slow(size_t contestant) const;

private:
    struct Entry {
        double frame_ms = Effort::unlimited;
        bool is_skipped = false;
        bool is_warned = false;     // its last probe was too slow, and is being repeated
        std::optional<dvec2> probe; // the last one's lamps and time
        double timed_ms = 0;
    };

    Turn trial(size_t contestant, size_t lamps) const;
    void follow_probe(const Turn& turn, double ms);
    double fastest_ms() const;
    int frames_per_round() const { return method_.frames_per_timing + (method_.profiles_often ? 1 : 0); }
    double affordable_ms() const;
    void admit();
    bool sits_out(const Entry& entry) const;
    bool has_had_enough() const;
    void plan_round();

    Effort effort_;
    Method method_;
    size_t lamps_;
    std::vector<Entry> entries_;
    std::deque<Turn> turns_;
    double spent_ms_ = 0;
    double warm_ms_ = 0;
    int round_ = 0;
    int timed_rounds_ = 0;
};

} // namespace lamina
