#pragma once

#include "support/scratch.hpp"

#include <lamina/measure/results.hpp>

// Results with times that the test chooses.
namespace lamina::test {

// Nine frames, evenly from `ms - spread` to `ms + spread`. The median's interval is from the second to the eighth.
inline BenchmarkRun run_of(const std::string& pipeline, double ms, double spread = 0.1) {
    BenchmarkRun run{pipeline};
    for (int frame = -4; frame <= 4; ++frame)
        run.frame_ms.push_back(ms + spread * frame / 4);
    run.cpu_ms = run.frame_ms;
    return run;
}

// On a GPU with timer queries.
inline BenchmarkRun gpu_run_of(const std::string& pipeline, double cpu_ms, double gpu_ms) {
    BenchmarkRun run = run_of(pipeline, std::max(cpu_ms, gpu_ms));
    run.cpu_ms = run_of(pipeline, cpu_ms).frame_ms;
    run.gpu_ms = run_of(pipeline, gpu_ms).frame_ms;
    run.limited_by = slower_processor(run);
    return run;
}

inline BenchmarkRun too_slow(const std::string& pipeline, double expected_ms) {
    return {.pipeline = pipeline, .skip = Skip::over_budget, .expected_ms = expected_ms};
}

// `forward` and `deferred` at 0, 16, 64, 256 and 1,024 lights.
inline BenchmarkResult light_sweep(const std::function<dvec2(double lights)>& ms, double spread = 0.1) {
    BenchmarkResult result{"driver", "cpu-fenced"};
    for (const size_t lights : {0, 16, 64, 256, 1024}) {
        const dvec2 both = ms(static_cast<double>(lights));
        result.cells.push_back(
            {{"room", lights}, {run_of("forward", both.x, spread), run_of("deferred", both.y, spread)}});
    }
    return result;
}

inline BenchmarkResult one_cell(std::vector<BenchmarkRun> runs) {
    return {"driver", "cpu-fenced", {}, {{{"room"}, std::move(runs)}}};
}

} // namespace lamina::test
