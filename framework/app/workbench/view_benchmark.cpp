#include <lamina/app/workbench/view_benchmark.hpp>
#include <lamina/measure/benchmark.hpp>
#include <lamina/measure/suite.hpp>

namespace lamina {
namespace {

constexpr double slice_ms = 25; // after so long, the window gets a turn

} // namespace

ViewBenchmark::ViewBenchmark() = default;
ViewBenchmark::~ViewBenchmark() = default;

void ViewBenchmark::start(SceneSubject& subject, const std::string& name) {
    const Shot& shot = subject.shot;
    auto make_pipeline = [&subject, options = subject.options()](const std::string& pipeline) mutable {
        options.pipelines = {pipeline};
        return subject.pipeline_for(options);
    };
    const BenchmarkScene scene{name,
                               subject.renderer.scene().bounds(),
                               {.camera = shot.camera, .time = shot.time, .at_rest = shot.at_rest},
                               make_pipeline,
                               [&subject](int /*overdraw*/) { return subject.renderer.sibling(); }};
    benchmark_ = std::make_unique<Benchmark>(
        std::vector{scene},
        standard_sweeps(name, scene.bounds, {Axis::lights}, {.pipelines = architectures(), .sizes = {shot.size}}),
        Effort{1000.0 * budget}, true);
    sum_up();
}

void ViewBenchmark::stop() {
    benchmark_.reset();
}

void ViewBenchmark::advance() try {
    const Stopwatch stopwatch;
    while (!benchmark_->is_done() && stopwatch.milliseconds() < slice_ms)
        benchmark_->step();
    if (benchmark_->result().cells.size() > result_.cells.size()) sum_up();
    if (benchmark_->is_done()) stop();
} catch (...) {
    stop();
    throw;
}

std::pair<std::string, float> ViewBenchmark::progress() const {
    return {benchmark_->current_conditions().value_text(Axis::lights) + " lights",
            static_cast<float>(benchmark_->current_cell()) / static_cast<float>(benchmark_->cell_count())};
}

void ViewBenchmark::sum_up() {
    result_ = benchmark_->result();
    plot_ = {};
    sentences_.clear();
    for (const Sweep& sweep : sweeps_of(result_)) {
        plot_ = plot_of(sweep);
        for (const Finding& finding : sweep.findings())
            sentences_.push_back(finding.sentence);
    }
}

} // namespace lamina
