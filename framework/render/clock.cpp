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
        gl::TimerQuery::end();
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

void StepTimer::begin_step(const std::string& pass, bool on_gpu) {
    pass_ = pass;
    querying_ = on_gpu && clock_ == Clock::gpu_query;
    stopwatch_ = {};
    if (!querying_) return;
    if (spare_.empty()) spare_.emplace_back();
    pending_.back().queries.emplace_back(pass, std::move(spare_.back())).second.begin();
    spare_.pop_back();
}

void StepTimer::end_step() {
    if (querying_) return gl::TimerQuery::end();
    if (clock_ == Clock::cpu_fenced) gl::finish();
    pending_.back().times[pass_] += stopwatch_.milliseconds();
}

const PassTimes& StepTimer::latest() {
    const auto is_ready = [](const auto& entry) { return entry.second.milliseconds().has_value(); };
    while (!pending_.empty() && std::ranges::all_of(pending_.front().queries, is_ready)) {
        latest_ = std::move(pending_.front().times);
        for (auto& [pass, query] : pending_.front().queries) {
            latest_[pass] += *query.milliseconds();
            spare_.push_back(std::move(query));
        }
        pending_.pop_front();
    }
    return latest_;
}

} // namespace lamina
