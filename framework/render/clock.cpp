#include <lamina/gl/draw.hpp>
#include <lamina/gl/framebuffer.hpp>
#include <lamina/render/clock.hpp>
#include <lamina/render/shaders.hpp>

#include <algorithm>
#include <functional>

namespace lamina {
namespace {

// `work` is called with growing amounts.
bool query_agrees_with_wall(const std::function<void(int)>& work) {
    constexpr double long_enough_ms = 5; // well above the delay of waiting for the GPU
    constexpr int largest_amount = 1 << 14;
    constexpr int trials = 3; // all must agree: on a busy machine, a stall can flatter a wrong query once
    const gl::TimerQuery query;
    work(1); // the driver compiles here
    gl::finish();
    for (int amount = 1, agreed = 0; agreed < trials;) {
        const Stopwatch stopwatch;
        query.begin();
        work(amount);
        query.end();
        gl::finish();
        const double wall = stopwatch.milliseconds();
        if (wall < long_enough_ms && amount < largest_amount) {
            amount *= 2;
            continue;
        }
        const double share = query.milliseconds().value_or(0) / wall;
        if (share < 0.7 || share > 1.1) return false;
        ++agreed;
    }
    return true;
}

} // namespace

std::string_view name_of(Clock clock) {
    return clock == Clock::gpu_query ? "gpu-query" : "cpu-fenced";
}

Clock choose_clock() {
    const gl::Program program = load_program({"common/fullscreen.vert", "common/busy.frag"});
    const gl::Texture target({gl::Format::RGBA8, ivec2(512)});
    const gl::Framebuffer framebuffer({&target});
    const gl::VertexArray no_vertices;
    framebuffer.bind();
    // Drivers can miss either kind of work.
    const auto pixels = [&](int amount) { gl::draw(program, no_vertices, 3, {.blend = gl::Blend::add}, amount); };
    const auto vertices = [&](int amount) {
        gl::draw(program, no_vertices, 3 * 16384 * amount, {.scissor = ivec4(0, 0, 1, 1)});
    };
    return query_agrees_with_wall(pixels) && query_agrees_with_wall(vertices) ? Clock::gpu_query : Clock::cpu_fenced;
}

void StepTimer::begin_frame() {
    if (clock_ == Clock::cpu_fenced) gl::finish();
    latest(); // frees the queries of finished frames
    pending_.emplace_back();
}

void StepTimer::begin_step(const std::string& pass, size_t step, bool on_gpu, bool counted) {
    Measured& measured = pending_.back().emplace_back(Measured{{pass, step}});
    const auto begin = [&](gl::Counted what) {
        auto spare = spare_.extract(what);
        measured.queries.emplace_back(what, spare ? std::move(spare.mapped()) : gl::Query(what)).second.begin();
    };
    if (on_gpu && counted) begin(gl::Counted::primitives);
    if (on_gpu && counted) begin(gl::Counted::samples);
    if (on_gpu && clock_ == Clock::gpu_query) begin(gl::Counted::nanoseconds);
    stopwatch_ = {};
}

void StepTimer::end_step() {
    Measured& measured = pending_.back().back();
    for (const auto& query : measured.queries)
        query.second.end();
    if (clock_ == Clock::cpu_fenced) gl::finish();
    measured.cost.ms = stopwatch_.milliseconds();
}

const std::vector<StepCost>& StepTimer::latest() {
    const auto is_ready = [](const Measured& step) {
        return std::ranges::all_of(step.queries, [](const auto& query) { return query.second.count().has_value(); });
    };
    for (; !pending_.empty() && std::ranges::all_of(pending_.front(), is_ready); pending_.pop_front()) {
        latest_.clear();
        for (Measured& step : pending_.front()) {
            StepCost& cost = latest_.emplace_back(step.cost);
            for (auto& [what, query] : step.queries) {
                const uint64_t count = query.count().value_or(0);
                if (what == gl::Counted::nanoseconds) cost.ms = static_cast<double>(count) * 1e-6;
                if (what == gl::Counted::primitives) cost.primitives = count;
                if (what == gl::Counted::samples) cost.fragments = count;
                spare_.emplace(what, std::move(query));
            }
        }
    }
    return latest_;
}

PassTimes StepTimer::by_pass() {
    PassTimes times;
    for (const StepCost& cost : latest())
        times[cost.pass] += cost.ms;
    return times;
}

} // namespace lamina
