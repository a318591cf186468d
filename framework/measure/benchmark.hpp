#pragma once

#include <lamina/render/renderer.hpp>

namespace lamina {

// Every pipeline is run at every size with every count of added lamps.
struct Benchmark {
    std::function<Pipeline(const std::string&)> make_pipeline;
    std::vector<std::string> pipelines;
    std::vector<size_t> added_lamps{0};
    std::vector<ivec2> sizes;
    Shot shot; // its size is not used
    int frames = 20;
};

struct BenchmarkRun {
    std::string pipeline;
    ivec2 size;
    size_t added_lamps;
    size_t all_lamps;
    std::vector<double> frame_ms;                          // wall time from the first call until the frame is finished
    std::vector<std::pair<std::string, double>> passes_ms; // medians, in the pipeline's order
    double psnr_db;                                        // against the first pipeline's picture
};

struct BenchmarkResult {
    std::string driver;
    Clock clock;
    std::vector<std::string> switched_off; // features that not all pipelines have
    std::vector<BenchmarkRun> runs;        // those of one size and count stand together
};

// The pipelines take turns frame by frame, so that a busy machine slows all alike. The camera and all lights move a
// little each frame. Passes are timed in frames of their own, so measuring them doesn't change the frame time.
BenchmarkResult run_benchmark(const std::shared_ptr<GpuScene>& scene, const Benchmark& benchmark);

} // namespace lamina
