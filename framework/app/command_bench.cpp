#include <lamina/app/commands.hpp>
#include <lamina/app/subject.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/measure/baseline.hpp>
#include <lamina/measure/benchmark.hpp>
#include <lamina/measure/report.hpp>
#include <lamina/measure/suite.hpp>
#include <lamina/platform/headless_context.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

// With no INPUT. The second is only swept over the count of lights.
const std::string main_scene = "hall";
const std::string second_scene = "blocks";

constexpr int second_looks = 2; // at a cell that seems to have regressed

struct Suite {
    std::vector<BenchmarkScene> scenes;
    std::vector<BenchmarkCell> cells;
};

CellLists lists_of(const Options& options) {
    return {options.pipelines, options.lights,          options.bench.radii,
            options.sizes,     options.bench.overdraws, options.bench.msaas};
}

// Empty where the lists name the cells.
std::vector<Axis> swept_axes(const Options& options) {
    if (!options.bench.sweeps.empty() || lists_of(options) != CellLists{}) return options.bench.sweeps;
    return {all_axes.begin(), all_axes.end()};
}

Effort effort_of(const Options& options) {
    Effort effort;
    if (options.frames) effort.frames = options.frames->end - options.frames->first;
    if (options.frames && swept_axes(options).empty()) effort.budget_ms = Effort::unlimited;
    if (options.bench.budget) effort.budget_ms = 1000 * *options.bench.budget;
    return effort;
}

void check_outputs(const Options& options) {
    std::set<Path> taken;
    for (const std::string& file : {options.bench.json, options.bench.csv, options.bench.report}) {
        if (file.empty()) continue;
        require_writable(file);
        const Path path = weakly_canonical(absolute(Path(file)));
        if (!taken.insert(path).second) throw UsageError("{}: it is given twice; each output needs its own file", file);
        // Only trying tells whether a folder takes a new file.
        const Path trial = unused_name(path.parent_path() / ".lamina-trial.part");
        try {
            write_file(trial, "");
        } catch (const Error&) {
            throw Error("{}: no file can be written in {}", file, path.parent_path().string());
        }
        remove(trial);
    }
}

// The scene as it is stays on the GPU. With screens it is uploaded anew each time, from a copy.
std::function<Renderer(int)> renderer_maker(Scene scene, const BenchmarkScene& set_up,
                                            const std::vector<BenchmarkCell>& cells) {
    std::set<std::string> pipelines;
    double aspect = 0;
    bool has_screens = false;
    for (const BenchmarkCell& cell : cells) {
        for (const BenchmarkRun& run : cell.runs)
            pipelines.insert(run.pipeline);
        aspect = std::max(aspect, static_cast<double>(cell.at.size.x) / cell.at.size.y);
        has_screens |= cell.at.overdraw > 1;
    }
    return [=, source = std::make_shared<Scene>(std::move(scene)),
            plain = std::shared_ptr<GpuScene>()](int overdraw) mutable {
        if (overdraw == 1 && plain) return Renderer(plain);
        Scene drawn = has_screens ? Scene(*source) : std::move(*source);
        add_screens(drawn, set_up.shot.camera, aspect, overdraw - 1);
        for (const std::string& name : pipelines)
            set_up.make_pipeline(name).prepare(drawn);
        const auto uploaded = std::make_shared<GpuScene>(std::move(drawn));
        if (overdraw == 1) plain = uploaded;
        return Renderer(uploaded);
    };
}

void add_scene(Suite& suite, const Options& options, const std::vector<Axis>& swept) {
    CellLists lists = lists_of(options);
    for (const std::string& name : lists.pipelines.empty() ? architectures() : lists.pipelines)
        check_pipeline(name, options);
    StagedScene staged = stage_input(options);
    const DemoType* demo = find_demo(options.input);
    BenchmarkScene scene{
        demo != nullptr ? demo->name : Path(options.input).filename().string(),
        bounds_of(staged.scene),
        {.camera = choose_camera(staged.scene, options), .time = options.time_of(0), .checked = options.strict},
        [options, own = without_assets(staged)](const std::string& name) { return make_pipeline(name, own, options); }};
    for (std::string& name : lists.pipelines)
        name = scene.make_pipeline(name).name;

    const std::vector<BenchmarkCell> cells =
        swept.empty() ? all_combinations(scene.name, lists) : standard_sweeps(scene.name, scene.bounds, swept, lists);
    for (const BenchmarkCell& cell : cells)
        if (const size_t lamps = lamp_count(staged.scene.lights) + cell.at.lights; lamps > max_lamps)
            throw Error("with the scene's own, {} point and spot lights are past the limit of {}", lamps, max_lamps);
    scene.make_renderer = renderer_maker(std::move(staged.scene), scene, cells);
    suite.scenes.push_back(std::move(scene));
    suite.cells.insert(suite.cells.end(), cells.begin(), cells.end());
}

Suite suite_of(Options options) {
    Suite suite;
    const bool is_standard = options.input.empty();
    const std::vector<Axis> swept = swept_axes(options);
    if (is_standard) options.input = main_scene;
    add_scene(suite, options, swept);
    options.input = second_scene;
    if (is_standard && std::ranges::count(swept, Axis::lights) > 0) add_scene(suite, options, {Axis::lights});
    return suite;
}

void check_against_the_driver(const Options& options, const std::optional<Baseline>& baseline) {
    for (const int samples : options.bench.msaas)
        if (samples > gl::driver().max_samples)
            throw Error("--msaa: this driver has at most {} samples a pixel", gl::driver().max_samples);
    if (baseline && baseline->driver() != gl::driver().description())
        log::warn("{} is from another driver, so nothing will count as a regression: {}", options.bench.baseline,
                  baseline->driver());
    enforce_strictness(options);
}

void run_to_the_end(Benchmark& benchmark) {
    for (std::optional<size_t> shown; !benchmark.is_done(); benchmark.step())
        if (std::exchange(shown, benchmark.current_cell()) != benchmark.current_cell())
            log::progress(benchmark.current_conditions().text() + ": cell", *shown, benchmark.cell_count());
    log::progress("", 0, 0);
}

// A busy moment makes a cell slow once. A regression makes it slow every time.
std::vector<std::string> confirmed_regressions(Benchmark& benchmark, const Baseline& baseline) {
    for (int look = 0;; ++look) {
        std::vector<std::string> regressions;
        for (size_t cell = 0; cell < benchmark.cell_count(); ++cell) {
            const std::vector<std::string> found = baseline.regressions_in(benchmark.result().cells[cell]);
            if (!found.empty()) benchmark.repeat(cell);
            regressions.insert(regressions.end(), found.begin(), found.end());
        }
        if (regressions.empty() || look == second_looks) return regressions;
        run_to_the_end(benchmark);
    }
}

void write_outputs(const BenchmarkResult& result, const Options::Bench& files) {
    if (!files.json.empty()) write_file(files.json, report_as_json(result));
    if (!files.csv.empty()) write_file(files.csv, report_as_csv(result));
    if (!files.report.empty()) write_file(files.report, report_as_html(result));
}

} // namespace

void bench(const Options& options) {
    // Mistakes show before the long part.
    std::optional<Baseline> baseline;
    if (!options.bench.baseline.empty()) baseline.emplace(options.bench.baseline, options.bench.tolerance / 100);
    Suite suite = suite_of(options);
    check_outputs(options);
    if (baseline && std::ranges::none_of(suite.cells, [&](const auto& cell) { return baseline->covers(cell); }))
        throw Error("{}: it has none of these runs; give the INPUT and the lists that it was made with",
                    options.bench.baseline);
    const HeadlessContext context(options.driver(), options.device);
    check_against_the_driver(options, baseline);

    const Effort effort = effort_of(options);
    const bool sweeps = !swept_axes(options).empty();
    if (sweeps && !effort.frames)
        log::note("measuring {} cells for about {:g} seconds each", suite.cells.size(), effort.budget_ms / 1000);
    Benchmark benchmark(std::move(suite.scenes), std::move(suite.cells), effort, !options.bench.report.empty());
    run_to_the_end(benchmark);
    const BenchmarkResult& result = benchmark.result();
    std::vector<std::string> regressions;
    if (baseline && baseline->why_unlike(result).empty())
        regressions = confirmed_regressions(benchmark, *baseline);
    else if (baseline && baseline->driver() == result.driver) // of another driver, the user knows by now
        log::warn("{}: {}", options.bench.baseline, baseline->why_unlike(result));

    fmt::print("{}{}", report_as_text(result, !sweeps), baseline ? baseline->as_text(result) : "");
    std::fflush(stdout);
    if (!unequal_pictures(result).empty()) log::warn("not all pipelines drew the same picture");
    write_outputs(result, options.bench);
    enforce_strictness(options);
    if (!regressions.empty()) throw Error("slower than {}:\n  {}", options.bench.baseline, join(regressions, "\n  "));
}

} // namespace lamina
