#pragma once

#include <lamina/render/busy_work.hpp>
#include <lamina/render/clock.hpp>

#include <functional>

// The times of whole frames. The CPU issues a frame while the GPU draws the one before, so a frame takes as long as the
// slower of the two needs, and not their sum.
namespace lamina {

struct FrameTime {
    double frame_ms = 0;
    double cpu_ms = 0;            // to issue its commands, without waiting for them
    std::optional<double> gpu_ms; // to run them; empty without timer queries

    // What pipelines and passes are compared by. Where the CPU limits the frame, frame_ms would hide their difference.
    double cost_ms() const { return gpu_ms.value_or(frame_ms); }
};

// How many frames time_in_flight draws on this driver.
int frames_per_timing();

// Draws frames 0, 1 ... with as many in flight as the driver's profile says, and times the last, by which they come
// at a steady rate. It gives no gpu_ms.
FrameTime time_in_flight(const std::function<void(int frame)>& draw);

// Times one frame at a time, and waits for it.
class FrameTimer {
public:
    explicit FrameTimer(Clock clock);

    // A timer query also counts the time in which the GPU waits for commands. So the GPU gets other work until the
    // whole frame has been issued, which is expected to take `cpu_ms`.
    FrameTime time(const std::function<void()>& draw, double cpu_ms);

    Clock clock() const { return busy_work_ ? Clock::gpu_query : Clock::cpu_fenced; }

private:
    std::optional<BusyWork> busy_work_;
    double ms_per_amount_ = 0; // of that work
};

// A running mean of the frames that a window draws. With timer queries, they stay in flight as usual.
class FrameMeter {
public:
    explicit FrameMeter(Clock clock) : clock_(clock) {}

    void measure(const std::function<void()>& draw);

    // The next frame will replace the mean, and not be blended into it.
    void restart();

    // Of the frames that the GPU has finished. All zero before the first.
    const FrameTime& mean();

private:
    void add(const FrameTime& time);

    Clock clock_;
    std::deque<std::pair<double, gl::TimerQuery>> pending_; // with the CPU's time
    FrameTime mean_;
    bool is_stale_ = true;
};

} // namespace lamina
