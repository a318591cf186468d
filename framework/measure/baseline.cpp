#include <lamina/base/error.hpp>
#include <lamina/measure/baseline.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace lamina {
namespace {

using OldJson = nlohmann::json;

// Null counts as absent. An error names the key.
template <class Value>
Value member(const OldJson& object, const char* key, std::optional<Value> otherwise = {}) try {
    if (object.contains(key) && !object[key].is_null()) return object[key].get<Value>();
    if (!otherwise) throw Error("there is no `{}`", key);
    return *otherwise;
} catch (const OldJson::exception&) {
    throw Error("`{}` has the wrong type", key);
}

OldJson parsed(const std::string& text) try { return OldJson::parse(text); } catch (const OldJson::exception& error) {
    const std::string_view message = error.what();
    throw Error("it is not valid JSON: {}", message.substr(message.find(' ') + 1));
}

Conditions conditions_of(const OldJson& run) {
    const auto size = member<std::array<int, 2>>(run, "size");
    return {member<std::string>(run, "scene", ""),  member<size_t>(run, "lights"),
            member<double>(run, "light_radius", 0), {size[0], size[1]},
            member<int>(run, "overdraw", 1),        member<int>(run, "msaa", 1)};
}

Estimate median_in(const OldJson& times) {
    const auto ms = member<double>(times, "median");
    if (ms <= 0) throw Error("its `median` is not above 0");
    // An interval that leaves out its own median is of no use.
    const bool is_bounded = member<double>(times, "median_low", 0) <= ms;
    return {ms, 0, is_bounded ? std::max(member<double>(times, "median_high", ms), ms) : ms};
}

std::string then_and_now(double old_ms, const std::vector<double>& times) {
    const double ms = median(times);
    return fmt::format("{} ms before, {} ms now ({:+.0f}%)", ms_text(old_ms), ms_text(ms), 100 * (ms / old_ms - 1));
}

} // namespace

Baseline::Baseline(const Path& file, double tolerance) : name_(file.string()), tolerance_(tolerance) {
    const std::string text = read_text(file);
    const auto add = [&](const OldJson& run) {
        const OldJson& times = run.contains("frame_ms") ? run["frame_ms"] : throw Error("there is no `frame_ms`");
        const Estimate frame_ms = median_in(times);
        runs_.push_back({conditions_of(run), member<std::string>(run, "pipeline"), frame_ms});
        if (run.contains("gpu_ms") && !run["gpu_ms"].is_null()) runs_.back().gpu_ms = median_in(run["gpu_ms"]);
    };
    at_place(name_, [&] {
        const OldJson report = parsed(text);
        if (!report.contains("runs") || !report["runs"].is_array())
            throw Error("it is not a result of `lamina bench --json`: it has no list of `runs`");
        if (const int format = member<int>(report, "format"); format != 1)
            throw Error("it has format {}, and this lamina reads format 1", format);
        driver_ = member<std::string>(report, "driver");
        profile_ = member<std::string>(report, "profile", "");
        switched_off_ = member(report, "switched_off", std::optional(switched_off_));
        for (const OldJson& run : report["runs"])
            at_place(fmt::format("runs[{}]", runs_.size()), [&] { add(run); });
    });
}

const Baseline::OldRun* Baseline::find(const Conditions& at, const BenchmarkRun& run) const {
    Conditions anywhere = at;
    anywhere.scene.clear();
    const auto found = std::ranges::find_if(
        runs_, [&](const OldRun& old) { return old.pipeline == run.pipeline && (old.at == at || old.at == anywhere); });
    return found == runs_.end() || run.skip == Skip::no_multisampling ? nullptr : &*found;
}

// With too few frames for an interval, even the fastest of them must be too slow. An expected time is rough.
bool Baseline::is_slower(const BenchmarkRun& run, const OldRun& old) const {
    if (!run.is_timed()) return run.expected_ms / 2 > old.frame_ms.high * (1 + tolerance_);
    const auto has_grown = [&](const std::vector<double>& times, const Estimate& before) {
        return std::max(estimate(times, 0.5).low, std::ranges::min(times)) > before.high * (1 + tolerance_);
    };
    return has_grown(run.frame_ms, old.frame_ms) ||
           (old.gpu_ms && !run.gpu_ms.empty() && has_grown(run.gpu_ms, *old.gpu_ms));
}

const char* Baseline::verdict(const BenchmarkRun& run, const OldRun& old) const {
    if (is_slower(run, old)) return "  REGRESSION";
    const auto looks_slower = [&](const std::vector<double>& times, const std::optional<Estimate>& before) {
        return before && !times.empty() && median(times) > before->value * (1 + tolerance_);
    };
    return looks_slower(run.frame_ms, old.frame_ms) || looks_slower(run.gpu_ms, old.gpu_ms) ? "  (within the noise)"
                                                                                            : "";
}

std::string Baseline::change_text(const BenchmarkRun& run, const OldRun& old) {
    if (!run.is_timed()) return fmt::format("{} ms before, and now {}", ms_text(old.frame_ms.value), run.why_skipped());
    const std::string text = then_and_now(old.frame_ms.value, run.frame_ms);
    return old.gpu_ms && !run.gpu_ms.empty() ? text + "; on the GPU " + then_and_now(old.gpu_ms->value, run.gpu_ms)
                                             : text;
}

std::string Baseline::why_unlike(const BenchmarkResult& result) const {
    if (result.driver != driver_) return "it is from another driver";
    if (!profile_.empty() && result.profile != profile_) return "it is from another --profile";
    return std::ranges::is_permutation(result.switched_off, switched_off_) ? "" : "it had other features switched off";
}

bool Baseline::covers(const BenchmarkCell& cell) const {
    return std::ranges::any_of(cell.runs, [&](const BenchmarkRun& run) { return find(cell.at, run); });
}

std::vector<std::string> Baseline::regressions_in(const BenchmarkCell& cell) const {
    std::vector<std::string> sentences;
    for (const BenchmarkRun& run : cell.runs)
        if (const OldRun* old = find(cell.at, run); old != nullptr && is_slower(run, *old))
            sentences.push_back(fmt::format("{} ({}): {}", run.pipeline, cell.at.text(), change_text(run, *old)));
    return sentences;
}

std::string Baseline::as_text(const BenchmarkResult& result) const {
    const bool judges = why_unlike(result).empty();
    std::string text = fmt::format("\nAgainst {}\n", name_);
    size_t compared = 0;
    size_t slower = 0;
    size_t timed_and_new = 0;
    for (const BenchmarkCell& cell : result.cells) {
        if (covers(cell)) text += fmt::format("  {}\n", cell.at.text());
        for (const BenchmarkRun& run : cell.runs) {
            const OldRun* old = find(cell.at, run);
            timed_and_new += old == nullptr && run.is_timed() ? 1 : 0;
            if (old == nullptr) continue;
            ++compared;
            slower += judges && is_slower(run, *old) ? 1 : 0;
            text += fmt::format("    {:<18} {}{}\n", run.pipeline, change_text(run, *old),
                                judges ? verdict(run, *old) : "");
        }
    }
    if (timed_and_new > 0 || compared < runs_.size())
        text += fmt::format("Not compared: {} of these runs, and {} of the baseline's.\n", timed_and_new,
                            runs_.size() - std::min(compared, runs_.size()));
    if (!judges) return text + fmt::format("Nothing counts as a regression, since {}.\n", why_unlike(result));
    return text + fmt::format("Regressions of more than {:g}%: {} of {} compared.\n", 100 * tolerance_,
                              slower == 0 ? "none" : std::to_string(slower), compared);
}

} // namespace lamina
