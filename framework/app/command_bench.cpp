#include <lamina/app/commands.hpp>
#include <lamina/app/subject.hpp>
#include <lamina/measure/report.hpp>
#include <lamina/platform/headless_context.hpp>

namespace lamina {

void bench(const Options& options) {
    Benchmark benchmark{.pipelines = {"forward", "deferred"}, .sizes = {options.size()}};
    if (options.pipelines.empty() && options.lights.empty() && options.sizes.empty())
        benchmark.added_lamps = {0, 64, 256, 1024};
    if (!options.pipelines.empty()) benchmark.pipelines = options.pipelines;
    if (!options.lights.empty()) benchmark.added_lamps = options.lights;
    if (!options.sizes.empty()) benchmark.sizes = options.sizes;
    if (options.frames) benchmark.frames = options.frames->end - options.frames->first;

    // Mistakes show before the long part.
    if (!options.json.empty()) require_writable(options.json);
    for (const std::string& name : benchmark.pipelines)
        check_pipeline(name, options);

    StagedScene staged = stage_input(options);
    benchmark.make_pipeline = [&options, own = without_assets(staged)](const std::string& name) {
        return make_pipeline(name, own, options);
    };
    for (const std::string& name : benchmark.pipelines)
        benchmark.make_pipeline(name).prepare(staged.scene);
    benchmark.shot = {
        .camera = choose_camera(staged.scene, options), .time = options.time_of(0), .checked = options.strict};

    const HeadlessContext context;
    const BenchmarkResult result = run_benchmark(std::make_shared<GpuScene>(std::move(staged.scene)), benchmark);
    fmt::print("{}", report_as_text(result));
    enforce_strictness(options);
    if (!options.json.empty()) write_file(options.json, report_as_json(result));
}

} // namespace lamina
