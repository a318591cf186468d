#include <lamina/gl/draw.hpp>
#include <lamina/gl/framebuffer.hpp>
#include <lamina/render/clock.hpp>
#include <lamina/render/shaders.hpp>

#include <algorithm>

namespace lamina {

std::string_view name_of(Clock clock) {
    return clock == Clock::gpu_query ? "gpu-query" : "cpu-fenced";
}

Clock choose_clock() {
    constexpr double long_enough_ms = 5; // well above the delay of waiting for the GPU
    constexpr int most_layers = 1 << 14;
    constexpr int pieces = 8; // steps are handed over in pieces too, and some drivers time only the last
    constexpr int trials = 3; // all must agree: on a busy machine, a stall can flatter a wrong query once
    const gl::Program program = load_program({"common/fullscreen.vert", "common/busy.frag"});
    const gl::Texture target({gl::Format::RGBA8, ivec2(384)});
    const gl::Framebuffer framebuffer({&target});
    const gl::VertexArray no_vertices;
    const gl::TimerQuery query;
    framebuffer.bind();
    const auto wall_ms = [&](int layers) {
        const Stopwatch stopwatch;
        query.begin();
        for (int piece = 0; piece < pieces; ++piece) {
            gl::draw(program, no_vertices, 3, {.blend = gl::Blend::add}, layers);
            gl::submit();
        }
        gl::TimerQuery::end();
        gl::finish();
        return stopwatch.milliseconds();
    };
    wall_ms(1); // the driver compiles here
    for (int layers = 1, agreed = 0; agreed < trials;) {
        const double wall = wall_ms(layers);
        if (wall < long_enough_ms && layers < most_layers) {
            layers *= 2;
            continue;
        }
        const double share = query.milliseconds().value_or(0) / wall;
        if (share < 0.7 || share > 1.1) return Clock::cpu_fenced;
        ++agreed;
    }
    return Clock::gpu_query;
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
