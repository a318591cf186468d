#include <lamina/base/text.hpp>
#include <lamina/measure/findings.hpp>

#include <algorithm>
#include <set>
#include <span>

namespace lamina {
namespace {

constexpr double least_lead = 1.01; // thousands of frames can prove a gap that nobody cares about
constexpr double lead_over_skipped = 2;

double typical_ms(const BenchmarkRun& run) {
    return run.is_timed() ? median(run.cost_ms()) : run.expected_ms;
}

const char* on_the_gpu(const Sweep& sweep) {
    return sweep.has_gpu_times() ? " on the GPU" : "";
}

// "a, b and c"
std::string listing(std::vector<std::string> items) {
    if (items.size() < 2) return join(items);
    const std::string last = items.back();
    items.pop_back();
    return join(items) + " and " + last;
}

// Two pipelines in one cell.
struct Duel {
    const BenchmarkCell* cell;
    const BenchmarkRun* a;
    const BenchmarkRun* b;
    int lead; // 1 if `a` is clearly faster, -1 if `b` is

    Duel reversed() const { return {cell, b, a, -lead}; }
    bool both_are_timed() const { return a->is_timed() && b->is_timed(); }
    double gap_ms() const { return typical_ms(*b) - typical_ms(*a); }
    double ratio() const { return typical_ms(*b) / typical_ms(*a); }
};

using Duels = std::vector<Duel>;

// Without the cells that say nothing about the two.
Duels duels_of(const Sweep& sweep, const std::string& a, const std::string& b) {
    Duels duels;
    for (const BenchmarkCell* cell : sweep.cells) {
        Duel duel{cell, cell->find(a), cell->find(b)};
        duel.lead = int{is_clearly_faster(*duel.a, *duel.b)} - int{is_clearly_faster(*duel.b, *duel.a)};
        if (duel.lead != 0 || duel.both_are_timed()) duels.push_back(duel);
    }
    return duels;
}

// "0, 16 and 64 lights". Empty if no duel ended so.
std::string places_of(std::span<const Duel> duels, int lead, Axis axis) {
    std::vector<std::string> values;
    for (const Duel& duel : duels)
        if (duel.lead == lead) values.push_back(duel.cell->at.value_text(axis));
    return values.empty() ? "" : with_unit(axis, listing(values));
}

// "1.20 to 1.61 times as fast", where `a` wins. Empty if `b` was not timed there.
std::string margin_of(const Duels& duels) {
    std::set<double> ratios;
    for (const Duel& duel : duels)
        if (duel.lead > 0 && duel.both_are_timed()) ratios.insert(std::round(100 * duel.ratio()) / 100);
    if (ratios.size() < 2) return ratios.empty() ? "" : fmt::format("{:.2f} times as fast", *ratios.begin());
    return fmt::format("{:.2f} to {:.2f} times as fast", *ratios.begin(), *ratios.rbegin());
}

// Where the gap between the medians last changes its sign, from a duel that `a` loses to a later one that it wins.
// Frame time grows about linearly on every axis.
double crossing(Duels::const_iterator lost, Duels::const_iterator won, Axis axis) {
    while (std::prev(won) != lost && std::prev(won)->gap_ms() > 0)
        --won;
    const Duel& before = *std::prev(won);
    return glm::mix(before.cell->at.along(axis), won->cell->at.along(axis),
                    before.gap_ms() / (before.gap_ms() - won->gap_ms()));
}

// `a` wins the last duel that anybody wins.
Finding finding_of(const Duels& duels, const Sweep& sweep) {
    const std::string& a = duels.front().a->pipeline;
    const std::string& b = duels.front().b->pipeline;
    const std::string margin = margin_of(duels);
    if (sweep.cells.size() == 1)
        return {
            fmt::format("{} is {} {}{}.", a, margin.empty() ? "faster than" : margin + " as", b, on_the_gpu(sweep))};

    const Axis axis = sweep.axis;
    const auto won = std::ranges::find(duels, 1, &Duel::lead);
    const auto lost = std::ranges::find(duels.rbegin(), duels.rend(), -1, &Duel::lead);
    const bool keeps_the_lead = lost.base() <= won && duels.back().lead > 0;
    Finding finding;
    std::string where = "at " + places_of(duels, 1, axis);
    std::string more;
    if (keeps_the_lead && won != duels.begin()) {
        const bool has_crossed = lost != duels.rend();
        finding = {"", has_crossed ? crossing(std::prev(lost.base()), won, axis) : won->cell->at.along(axis), a, b};
        where = fmt::format("from about {} on", amount_text(axis, *finding.crossover));
    } else if (std::ranges::count(duels, 1, &Duel::lead) == std::ssize(sweep.cells)) {
        where = "throughout";
    }
    if (const std::string losses = places_of(duels, -1, axis); !losses.empty())
        more += fmt::format(" {} is faster at {}.", b, losses);
    if (const std::string ties = places_of(duels, 0, axis); !ties.empty())
        more += fmt::format(" No clear winner at {}.", ties);
    finding.sentence = fmt::format("Against {}, {} is faster{} {}{}.{}", b, a, on_the_gpu(sweep), where,
                                   margin.empty() ? "" : ": " + margin, more);
    return finding;
}

std::optional<Finding> compare(const Sweep& sweep, const std::string& a, const std::string& b) {
    Duels duels = duels_of(sweep, a, b);
    if (duels.empty()) return std::nullopt;
    const auto last = std::find_if(duels.rbegin(), duels.rend(), [](const Duel& duel) { return duel.lead != 0; });
    if (last == duels.rend()) {
        const bool too_few = count_of(duels.front().a->frame_ms) < enough_for_a_median;
        return Finding{fmt::format("No clear winner between {} and {}{}{}.", a, b, on_the_gpu(sweep),
                                   too_few ? fmt::format(": naming one takes {} frames", enough_for_a_median) : "")};
    }
    if (last->lead < 0) std::ranges::transform(duels, duels.begin(), &Duel::reversed);
    Finding finding = finding_of(duels, sweep);
    if (std::ranges::any_of(duels, [](const Duel& duel) { return duel.a->differs() || duel.b->differs(); }))
        finding.sentence += " But the pictures differ.";
    return finding;
}

// Only some pipelines can multisample, and what the others do instead gives another picture. So this says what it
// costs those that can.
std::vector<Finding> cost_of_multisampling(const Sweep& sweep) {
    std::vector<Finding> findings;
    const BenchmarkCell& fewest = *sweep.cells.front();
    const BenchmarkCell& most = *sweep.cells.back();
    std::vector<std::string> without;
    for (const std::string& pipeline : sweep.pipelines) {
        const BenchmarkRun& before = *fewest.find(pipeline);
        const BenchmarkRun& after = *most.find(pipeline);
        if (after.skip == Skip::no_multisampling) without.push_back(pipeline);
        if (sweep.axis != Axis::msaa || !before.is_timed() || !after.is_timed()) continue;
        const bool is_clear = is_clearly_faster(before, after) || is_clearly_faster(after, before);
        findings.push_back(
            {fmt::format("With {} samples a pixel, {} takes {:.2f} times as long{} as with {}{}.", most.at.msaa,
                         pipeline, typical_ms(after) / typical_ms(before), on_the_gpu(sweep), fewest.at.msaa,
                         is_clear ? "" : ", which is within the noise")});
    }
    if (!without.empty()) findings.push_back({listing(without) + " cannot multisample."});
    return findings;
}

Sweep sweep_through(const BenchmarkCell& cell, Axis axis, const BenchmarkResult& result) {
    Sweep sweep{axis};
    for (const BenchmarkCell& other : result.cells)
        if (other.at.with(axis, cell.at) == cell.at) sweep.cells.push_back(&other);
    std::ranges::stable_sort(sweep.cells, {}, [&](const BenchmarkCell* one) { return one->at.along(axis); });
    for (const BenchmarkRun& run : cell.runs)
        if (std::ranges::all_of(sweep.cells, [&](const BenchmarkCell* one) { return one->find(run.pipeline); }))
            sweep.pipelines.push_back(run.pipeline);
    return sweep;
}

// Empty if no run was timed.
std::string what_limits(const BenchmarkResult& result) {
    size_t timed = 0;
    size_t by_cpu = 0;
    for (const BenchmarkCell& cell : result.cells) {
        for (const BenchmarkRun& run : cell.runs) {
            timed += run.is_timed() ? 1 : 0;
            by_cpu += run.is_timed() && run.limited_by == Processor::cpu ? 1 : 0;
        }
    }
    if (timed == 0) return "";
    if (by_cpu == 0) return "The GPU limits the frame rate in every run.";
    std::string sentence = fmt::format("The CPU limits the frame rate in {}.",
                                       by_cpu == timed ? "every run" : fmt::format("{} of {} runs", by_cpu, timed));
    if (std::ranges::none_of(result.cells, &BenchmarkCell::has_gpu_times)) return sentence;
    return sentence + " There a pipeline that is faster on the GPU leaves it more room, and need not give more frames.";
}

} // namespace

bool is_clearly_faster(const BenchmarkRun& fast, const BenchmarkRun& slow) {
    if (!fast.is_timed() || slow.skip == Skip::no_multisampling) return false;
    if (!slow.is_timed()) return lead_over_skipped * median(fast.frame_ms) < slow.expected_ms;
    const Estimate ours = fast.median_cost_ms();
    const Estimate theirs = slow.median_cost_ms();
    return ours.high < theirs.low && least_lead * ours.value < theirs.value;
}

std::string Sweep::conditions() const {
    const BenchmarkCell& first = *cells.front();
    std::string text = first.at.text(cells.size() > 1 ? std::optional(axis) : std::nullopt);
    if (first.all_lamps <= first.at.lights) return text;
    return fmt::format("{}; the scene has {} of its own", text,
                       with_unit(Axis::lights, with_commas(first.all_lamps - first.at.lights)));
}

bool Sweep::has_gpu_times() const {
    return std::ranges::any_of(cells, &BenchmarkCell::has_gpu_times);
}

const BenchmarkRun* Sweep::winner_in(const BenchmarkCell& cell) const {
    for (const std::string& pipeline : pipelines) {
        const auto loses = [&](const std::string& other) {
            return other == pipeline || is_clearly_faster(*cell.find(pipeline), *cell.find(other));
        };
        if (pipelines.size() > 1 && std::ranges::all_of(pipelines, loses)) return cell.find(pipeline);
    }
    return nullptr;
}

std::vector<Finding> Sweep::findings() const {
    std::vector<Finding> all = cost_of_multisampling(*this);
    if (axis == Axis::msaa) return all;
    for (size_t best = 0, next = 1; next < pipelines.size(); ++next) {
        if (auto finding = compare(*this, pipelines[best], pipelines[next])) all.push_back(std::move(*finding));
        double advantage = 0;
        for (const Duel& duel : duels_of(*this, pipelines[next], pipelines[best]))
            advantage += std::log(duel.ratio());
        if (advantage > 0) best = next;
    }
    return all;
}

std::vector<Sweep> sweeps_of(const BenchmarkResult& result) {
    std::vector<Sweep> sweeps;
    std::set<const BenchmarkCell*> covered;
    const auto add = [&](Axis axis, size_t least_cells) {
        for (const BenchmarkCell& cell : result.cells) {
            if (covered.contains(&cell)) continue;
            Sweep sweep = sweep_through(cell, axis, result);
            if (sweep.cells.size() < least_cells) continue;
            covered.insert(sweep.cells.begin(), sweep.cells.end());
            sweeps.push_back(std::move(sweep));
        }
    };
    for (const Axis axis : all_axes)
        add(axis, 2);
    add(Axis::lights, 1);
    return sweeps;
}

std::string title_of(Axis axis) {
    constexpr std::array<const char*, all_axes.size()> titles{"Light count", "Light radius", "Resolution", "Overdraw",
                                                              "Multisampling"};
    return titles[static_cast<size_t>(axis)];
}

std::string with_unit(Axis axis, const std::string& values) {
    constexpr std::array<std::pair<const char*, const char*>, all_axes.size()> around{
        {{"", " lights"}, {"a light radius of ", ""}, {"", ""}, {"an overdraw of ", ""}, {"", " samples a pixel"}}};
    const auto [before, after] = around[static_cast<size_t>(axis)];
    if (values == "1" && axis == Axis::lights) return "1 light";
    if (values == "1" && axis == Axis::msaa) return "1 sample a pixel";
    return before + values + after;
}

std::string amount_text(Axis axis, double amount) {
    const double rounded = to_two_digits(amount);
    if (axis == Axis::size) return fmt::format("{:g} megapixels", rounded / 1e6);
    return with_unit(axis, axis == Axis::lights ? with_commas(static_cast<size_t>(std::ceil(rounded)))
                                                : fmt::format("{:g}", rounded));
}

std::vector<std::string> unequal_pictures(const BenchmarkResult& result) {
    std::vector<std::string> sentences;
    for (const BenchmarkCell& cell : result.cells)
        for (const BenchmarkRun& run : cell.runs)
            if (run.differs())
                sentences.push_back(fmt::format("{} did not draw the same picture as {} ({}): the PSNR is {:.1f} dB.",
                                                run.pipeline, cell.reference()->pipeline, cell.at.text(), run.psnr_db));
    return sentences;
}

std::vector<std::string> remarks_on(const BenchmarkResult& result) {
    std::vector<std::string> remarks = unequal_pictures(result);
    std::optional<double> least_db;
    int over_budget = 0;
    for (const BenchmarkCell& cell : result.cells) {
        for (const BenchmarkRun& run : cell.runs) {
            if (run.is_timed() && &run != cell.reference())
                least_db = std::min(least_db.value_or(identical_db), run.psnr_db);
            over_budget += run.skip == Skip::over_budget ? 1 : 0;
        }
    }
    if (remarks.empty() && least_db)
        remarks.push_back(
            fmt::format("The pipelines drew the same pictures: the lowest PSNR is {:.1f} dB.", *least_db));
    if (const std::string limit = what_limits(result); !limit.empty()) remarks.push_back(limit);
    if (!result.switched_off.empty())
        remarks.push_back("Switched off in all pipelines, since not all have it: " + join(result.switched_off) + ".");
    if (over_budget > 0)
        remarks.push_back(fmt::format("{} {} skipped as too slow; --budget SECONDS gives a cell more time.",
                                      over_budget, over_budget == 1 ? "run was" : "runs were"));
    return remarks;
}

} // namespace lamina
