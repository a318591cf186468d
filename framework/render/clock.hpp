#pragma once

#include <lamina/base/stopwatch.hpp>
#include <lamina/gl/query.hpp>

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace lamina {

enum class Clock {
    gpu_query,  // timer queries, read some frames later
    cpu_fenced, // wall time, waiting for the driver after every step
};

std::string_view name_of(Clock clock);

// Times some work both ways, and trusts timer queries only if they agree with the wall. llvmpipe's are not even tried:
// they miss its rasteriser's threads.
Clock choose_clock();

struct ClockReading {
    double wall_ms;
    double query_ms;
};

// The test behind that. `time` does an amount of work, which grows until the answer is sure.
bool queries_agree_with_the_wall(const std::function<ClockReading(int amount)>& time);

struct StepCost {
    std::string pass;
    size_t step = 0;   // in the plan. Steps that run side by side have their time on the first
    double cpu_ms = 0; // to prepare and issue it
    double gpu_ms = 0; // by its query; on the fenced clock, the wait for the driver afterwards
    uint64_t primitives = 0;
    uint64_t fragments = 0; // that pass the depth test

    double ms() const { return cpu_ms + gpu_ms; }
};

using PassCosts = std::map<std::string, StepCost>; // the sums of each pass's steps

// Times the steps of frames, and counts what they draw.
class StepTimer {
public:
    explicit StepTimer(Clock clock) : clock_(clock) {}

    void begin_frame();
    void begin_step(const std::string& pass, size_t step, bool on_gpu, bool counted);
    void end_step();

    // Of the newest frame that the GPU has finished. Neither waits.
    const std::vector<StepCost>& latest();
    PassCosts by_pass();

    Clock clock() const { return clock_; }

private:
    struct Measured {
        StepCost cost;
        std::optional<gl::TimerQuery> timer;
        std::optional<gl::Query> primitives;
        std::optional<gl::Query> fragments;

        bool is_ready() const;
    };

    Clock clock_;
    std::deque<std::vector<Measured>> pending_;
    std::vector<gl::TimerQuery> spare_timers_;
    std::vector<StepCost> latest_;
    Stopwatch stopwatch_;
};

} // namespace lamina
