#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/busy_work.hpp>
#include <lamina/render/clock.hpp>

#include <algorithm>

namespace lamina {
namespace {

ClockReading read_both_clocks(const std::function<void()>& work) {
    const gl::TimerQuery query;
    const Stopwatch stopwatch;
    query.begin();
    work();
    query.end();
    gl::finish();
    return {stopwatch.milliseconds(), query.milliseconds().value_or(0)};
}

} // namespace

std::string_view name_of(Clock clock) {
    return clock == Clock::gpu_query ? "gpu-query" : "cpu-fenced";
}

// A stall only ever adds time, to either clock, so the least of a few readings is free of it. A machine under load
// delays every wake-up, which longer work drowns.
bool queries_agree_with_the_wall(const std::function<ClockReading(int amount)>& time) {
    constexpr double shortest_ms = 5;  // well above the delay of waiting for the GPU
    constexpr double longest_ms = 150; // and above that of a busy scheduler
    constexpr int readings = 3;
    for (int amount = 1; amount <= BusyWork::largest_amount; amount *= 2) {
        ClockReading least = time(amount);
        for (int reading = 1; reading < readings && least.wall_ms >= shortest_ms; ++reading) {
            const ClockReading next = time(amount);
            least = {std::min(least.wall_ms, next.wall_ms), std::min(least.query_ms, next.query_ms)};
        }
        const double share = least.query_ms / least.wall_ms;
        const bool is_long_enough = least.wall_ms >= shortest_ms || amount == BusyWork::largest_amount;
        if (is_long_enough && share > 0.7 && share < 1.1) return true;
        if (least.wall_ms > longest_ms) break;
    }
    return false;
}

Clock choose_clock() {
    if (gl::driver().software) return Clock::cpu_fenced;
    const BusyWork busy;
    // Drivers can miss either kind of work.
    for (const auto work : {&BusyWork::shade_pixels, &BusyWork::transform_vertices})
        if (!queries_agree_with_the_wall([&](int amount) { return read_both_clocks([&] { (busy.*work)(amount); }); }))
            return Clock::cpu_fenced;
    return Clock::gpu_query;
}

bool StepTimer::Measured::is_ready() const {
    return (!timer || timer->milliseconds()) && (!primitives || (primitives->count() && fragments->count()));
}

void StepTimer::begin_frame() {
    if (clock_ == Clock::cpu_fenced) gl::finish();
    latest(); // frees the queries of finished frames
    pending_.emplace_back();
}

void StepTimer::begin_step(const std::string& pass, size_t step, bool on_gpu, bool counted) {
    Measured& measured = pending_.back().emplace_back(Measured{{pass, step}});
    if (on_gpu && counted) {
        measured.primitives.emplace(gl::Counted::primitives).begin();
        measured.fragments.emplace(gl::Counted::samples).begin();
    }
    if (on_gpu && clock_ == Clock::gpu_query) {
        if (spare_timers_.empty()) spare_timers_.emplace_back();
        measured.timer.emplace(std::move(spare_timers_.back())).begin();
        spare_timers_.pop_back();
    }
    stopwatch_ = {};
}

void StepTimer::end_step() {
    Measured& measured = pending_.back().back();
    measured.cost.cpu_ms = stopwatch_.milliseconds();
    if (measured.timer) measured.timer->end();
    if (measured.primitives) measured.primitives->end();
    if (measured.fragments) measured.fragments->end();
    if (clock_ == Clock::gpu_query) return;
    gl::finish();
    measured.cost.gpu_ms = stopwatch_.milliseconds() - measured.cost.cpu_ms;
}

const std::vector<StepCost>& StepTimer::latest() {
    for (; !pending_.empty() && std::ranges::all_of(pending_.front(), &Measured::is_ready); pending_.pop_front()) {
        latest_.clear();
        for (Measured& step : pending_.front()) {
            StepCost& cost = latest_.emplace_back(step.cost);
            if (step.primitives) cost.primitives = step.primitives->count().value_or(0);
            if (step.fragments) cost.fragments = step.fragments->count().value_or(0);
            if (!step.timer) continue;
            cost.gpu_ms = step.timer->finished_milliseconds();
            spare_timers_.push_back(std::move(*step.timer));
        }
    }
    return latest_;
}

PassCosts StepTimer::by_pass() {
    PassCosts sums;
    for (const StepCost& cost : latest()) {
        StepCost& sum = sums.try_emplace(cost.pass, StepCost{cost.pass, cost.step}).first->second;
        sum.cpu_ms += cost.cpu_ms;
        sum.gpu_ms += cost.gpu_ms;
        sum.primitives += cost.primitives;
        sum.fragments += cost.fragments;
    }
    return sums;
}

} // namespace lamina
