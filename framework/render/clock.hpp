#pragma once

#include <lamina/base/stopwatch.hpp>
#include <lamina/gl/query.hpp>

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace lamina {

enum class Clock {
    gpu_query,  // timer queries, read some frames later
    cpu_fenced, // wall time, waiting for the driver after every step
};

std::string_view name_of(Clock clock);

// Times some work both ways, and trusts timer queries only if they agree with the wall. llvmpipe's don't: they miss
// its rasteriser's threads.
Clock choose_clock();

using PassTimes = std::map<std::string, double>; // milliseconds

struct StepCost {
    std::string pass;
    size_t step = 0; // in the plan. Steps that run side by side have their time on the first
    double ms = 0;
    uint64_t primitives = 0;
    uint64_t fragments = 0; // that pass the depth test
};

// Times the steps of frames, and counts what they draw.
class StepTimer {
public:
    explicit StepTimer(Clock clock) : clock_(clock) {}

    void begin_frame();
    void begin_step(const std::string& pass, size_t step, bool on_gpu, bool counted);
    void end_step();

    // Of the newest frame that the GPU has finished. Neither waits.
    const std::vector<StepCost>& latest();
    PassTimes by_pass();

    Clock clock() const { return clock_; }

private:
    struct Measured {
        StepCost cost;
        std::vector<std::pair<gl::Counted, gl::Query>> queries;
    };

    Clock clock_;
    std::deque<std::vector<Measured>> pending_;
    std::multimap<gl::Counted, gl::Query> spare_;
    std::vector<StepCost> latest_;
    Stopwatch stopwatch_;
};

} // namespace lamina
