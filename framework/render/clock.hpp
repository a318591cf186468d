#pragma once

#include <lamina/base/stopwatch.hpp>
#include <lamina/gl/timer_query.hpp>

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

// Times the steps of frames, and adds them up by pass.
class StepTimer {
public:
    explicit StepTimer(Clock clock) : clock_(clock) {}

    void begin_frame();
    void begin_step(const std::string& pass, bool on_gpu);
    void end_step();

    // Of the newest frame that the GPU has finished. Never waits.
    const PassTimes& latest();

    Clock clock() const { return clock_; }

private:
    struct Pending {
        PassTimes times;
        std::vector<std::pair<std::string, gl::TimerQuery>> queries;
    };

    Clock clock_;
    std::deque<Pending> pending_;
    std::vector<gl::TimerQuery> spare_;
    PassTimes latest_;
    std::string pass_;
    bool querying_ = false;
    Stopwatch stopwatch_;
};

} // namespace lamina
