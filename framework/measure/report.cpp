#include <lamina/base/text.hpp>
#include <lamina/measure/report.hpp>
#include <lamina/measure/statistics.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Runs = std::span<const BenchmarkRun>;

// The passes of all runs, each after those that come before it in any of them.
std::vector<std::string> passes_of(Runs runs) {
    std::vector<std::string> passes;
    for (const BenchmarkRun& run : runs) {
        auto place = passes.end();
        for (auto pass = run.passes_ms.rbegin(); pass != run.passes_ms.rend(); ++pass) {
            const auto known = std::ranges::find(passes, pass->first);
            place = known != passes.end() ? known : passes.insert(place, pass->first);
        }
    }
    return passes;
}

// A winner's slower frames must still beat the runner-up's faster ones.
std::string verdict(Runs runs) {
    std::vector<BenchmarkRun> ranked(runs.begin(), runs.end());
    std::ranges::sort(ranked, {}, [](const BenchmarkRun& run) { return median(run.frame_ms); });
    if (percentile(ranked[0].frame_ms, 0.75) >= percentile(ranked[1].frame_ms, 0.25))
        return fmt::format("  No clear winner between {} and {}.\n", ranked[0].pipeline, ranked[1].pipeline);
    return fmt::format("  {} is {:.2f} times as fast as {}.\n", ranked[0].pipeline,
                       median(ranked[1].frame_ms) / median(ranked[0].frame_ms), ranked[1].pipeline);
}

std::string table(Runs runs) {
    const BenchmarkRun& first = runs.front();
    std::string text = fmt::format("\n{}x{}, {} point and spot lights\n", first.size.x, first.size.y, first.all_lamps);
    const auto row = [&](std::string_view title, auto cell) {
        text += fmt::format("  {:<20}", title);
        for (const BenchmarkRun& run : runs)
            text += fmt::format("  {:>{}}", cell(run), std::max<size_t>(run.pipeline.size(), 8));
        text += '\n';
    };
    const auto ms = [](double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : 1); };
    row("ms", [](const BenchmarkRun& run) { return run.pipeline; });
    for (const std::string& pass : passes_of(runs)) {
        row(pass == own_pass ? "  set-up" : "  " + pass, [&](const BenchmarkRun& run) {
            const auto found = std::ranges::find(run.passes_ms, pass, &std::pair<std::string, double>::first);
            return found == run.passes_ms.end() ? "" : ms(found->second);
        });
    }
    row("frame, median", [&](const BenchmarkRun& run) { return ms(median(run.frame_ms)); });
    row("frame, 95th pct.", [&](const BenchmarkRun& run) { return ms(percentile(run.frame_ms, 0.95)); });
    if (runs.size() == 1) return text;
    row("PSNR against first",
        [&](const BenchmarkRun& run) { return &run == &first ? "" : fmt::format("{:.1f} dB", run.psnr_db); });
    return text + verdict(runs);
}

} // namespace

std::string report_as_text(const BenchmarkResult& result) {
    std::string text = fmt::format("driver: {}\nclock:  {}\n", result.driver, name_of(result.clock));
    if (!result.switched_off.empty())
        text += fmt::format("Switched off in all pipelines, since not all have it: {}\n", join(result.switched_off));
    for (Runs rest = result.runs; !rest.empty();) {
        const auto end = std::ranges::find_if(rest, [&](const BenchmarkRun& run) {
            return run.size != rest.front().size || run.added_lamps != rest.front().added_lamps;
        });
        text += table({rest.begin(), end});
        rest = {end, rest.end()};
    }
    return text;
}

std::string report_as_json(const BenchmarkResult& result) {
    using Json = nlohmann::ordered_json;
    Json runs = Json::array();
    for (const BenchmarkRun& run : result.runs) {
        Json passes = Json::object();
        for (const auto& [pass, ms] : run.passes_ms)
            passes[pass] = ms;
        runs.push_back({{"pipeline", run.pipeline},
                        {"size", {run.size.x, run.size.y}},
                        {"lights", run.added_lamps},
                        {"all_lights", run.all_lamps},
                        {"frames", run.frame_ms.size()},
                        {"frame_ms", {{"median", median(run.frame_ms)}, {"p95", percentile(run.frame_ms, 0.95)}}},
                        {"passes_ms", passes},
                        {"psnr_db", run.psnr_db}});
    }
    const Json report{{"format", 1},
                      {"driver", result.driver},
                      {"clock", name_of(result.clock)},
                      {"switched_off", result.switched_off},
                      {"runs", runs}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace lamina
