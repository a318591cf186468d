#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/gl/fence.hpp>
#include <lamina/measure/frame_time.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr double head_start = 2;        // times the CPU's expected time: a timed frame takes longer to issue
constexpr double longest_busy_ms = 250; // far from where a driver would take the GPU for hung
constexpr double calibration_ms = 2;    // long enough to tell how fast the GPU gets through busy work
constexpr double mean_over_ms = 500;    // a window's figure follows about so much of the past,
constexpr double least_weight = 0.05;   // or this share of it with each frame

double issue(const std::function<void()>& draw) {
    const Stopwatch stopwatch;
    draw();
    gl::submit();
    return stopwatch.milliseconds();
}

double issue(const std::function<void()>& draw, const gl::TimerQuery& query) {
    return issue([&] {
        query.begin();
        draw();
        query.end();
    });
}

FrameTime time_by_the_wall(const std::function<void()>& draw) {
    gl::finish();
    const Stopwatch stopwatch;
    const double cpu_ms = issue(draw);
    gl::finish();
    return {stopwatch.milliseconds(), cpu_ms};
}

FrameTime overlapped(double cpu_ms, double gpu_ms) {
    return {std::max(cpu_ms, gpu_ms), cpu_ms, gpu_ms};
}

} // namespace

int frames_per_timing() {
    const int in_flight = gl::driver().tuning.frames_in_flight;
    return in_flight == 1 ? 1 : in_flight + 1;
}

FrameTime time_in_flight(const std::function<void(int frame)>& draw) {
    gl::finish();
    std::deque<gl::Fence> in_flight;
    FrameTime time;
    for (int frame = 0; frame < frames_per_timing(); ++frame) {
        const Stopwatch stopwatch;
        draw(frame);
        in_flight.emplace_back();
        time.cpu_ms = stopwatch.milliseconds();
        if (count_of(in_flight) == gl::driver().tuning.frames_in_flight) {
            in_flight.front().wait();
            in_flight.pop_front();
        }
        time.frame_ms = stopwatch.milliseconds();
    }
    gl::finish();
    return time;
}

FrameTimer::FrameTimer(Clock clock) {
    if (clock == Clock::gpu_query) busy_work_.emplace();
}

FrameTime FrameTimer::time(const std::function<void()>& draw, double cpu_ms) {
    if (!busy_work_) return time_by_the_wall(draw);
    gl::finish();
    const gl::TimerQuery busy;
    const auto keep_busy = [&](int amount) { issue([&] { busy_work_->shade_pixels(amount); }, busy); };
    for (int amount = 1; ms_per_amount_ == 0; amount *= 2) {
        keep_busy(amount);
        keep_busy(amount); // without the compiling
        const double ms = busy.finished_milliseconds();
        if (ms >= calibration_ms || amount == BusyWork::largest_amount) ms_per_amount_ = std::max(ms / amount, 1e-6);
    }

    const double wanted = std::ceil(std::min(head_start * cpu_ms, longest_busy_ms) / ms_per_amount_);
    const int amount = static_cast<int>(std::clamp<double>(wanted, 1, BusyWork::largest_amount));
    keep_busy(amount);
    const gl::TimerQuery frame;
    const double issued_ms = issue(draw, frame);
    const double gpu_ms = frame.finished_milliseconds();
    ms_per_amount_ = std::max(busy.finished_milliseconds() / amount, 1e-6); // a GPU changes its clock rate
    return overlapped(issued_ms, gpu_ms);
}

void FrameMeter::measure(const std::function<void()>& draw) {
    if (clock_ == Clock::cpu_fenced) return add(time_by_the_wall(draw));
    // A GPU that lags would make the driver wait somewhere inside `draw`, which would count as the CPU's time.
    if (const auto in_flight = static_cast<size_t>(gl::driver().tuning.frames_in_flight); pending_.size() >= in_flight)
        pending_[pending_.size() - in_flight].second.finished_milliseconds();
    mean(); // frees the queries of finished frames
    gl::TimerQuery query;
    const double cpu_ms = issue(draw, query);
    pending_.emplace_back(cpu_ms, std::move(query));
}

void FrameMeter::restart() {
    pending_.clear();
    is_stale_ = true;
}

const FrameTime& FrameMeter::mean() {
    for (; !pending_.empty(); pending_.pop_front()) {
        const std::optional<double> gpu_ms = pending_.front().second.milliseconds();
        if (!gpu_ms) break;
        add(overlapped(pending_.front().first, *gpu_ms));
    }
    return mean_;
}

void FrameMeter::add(const FrameTime& time) {
    const double weight =
        std::exchange(is_stale_, false) ? 1 : std::min(time.frame_ms / mean_over_ms + least_weight, 1.0);
    mean_.frame_ms = glm::mix(mean_.frame_ms, time.frame_ms, weight);
    mean_.cpu_ms = glm::mix(mean_.cpu_ms, time.cpu_ms, weight);
    if (time.gpu_ms) mean_ = overlapped(mean_.cpu_ms, glm::mix(mean_.gpu_ms.value_or(0), *time.gpu_ms, weight));
}

} // namespace lamina
