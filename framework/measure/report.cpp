#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/measure/report.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Row = std::vector<std::string>;

std::string interval_text(const Estimate& ms) {
    if (std::isinf(ms.low)) return "-";
    return std::isinf(ms.high) ? "over " + ms_text(ms.low) : ms_text(ms.low) + " to " + ms_text(ms.high);
}

std::string picture_text(const BenchmarkRun& run, const BenchmarkCell& cell) {
    if (&run == cell.reference()) return "reference";
    return fmt::format("{}{:.1f} dB", run.differs() ? "DIFFERS, " : "", run.psnr_db);
}

// All but the column of names are set to the right. The last entry of a short row runs on past its column.
std::string aligned(const std::vector<Row>& rows, size_t column_of_names) {
    const size_t columns = rows.front().size();
    const auto runs_on = [&](const Row& row, size_t column) {
        return row.size() < columns && column + 1 == row.size();
    };
    std::vector<size_t> widths(columns);
    for (const Row& row : rows)
        for (size_t column = 0; column < row.size(); ++column)
            if (!runs_on(row, column)) widths[column] = std::max(widths[column], row[column].size());
    std::string text;
    for (const Row& row : rows) {
        std::string line;
        for (size_t column = 0; column < row.size(); ++column)
            line += column == column_of_names || runs_on(row, column)
                        ? fmt::format("  {:<{}}", row[column], widths[column])
                        : fmt::format("  {:>{}}", row[column], widths[column]);
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string passes_text(const BenchmarkCell& cell) {
    using Column = std::pair<const char*, double PassTime::*>;
    const std::vector<Column> columns =
        cell.has_gpu_times() ? std::vector<Column>{{" CPU", &PassTime::cpu_ms}, {"GPU", &PassTime::gpu_ms}}
                             : std::vector<Column>{{"", &PassTime::ms}};
    std::vector<Row> rows{{"ms"}};
    for (const BenchmarkRun& run : cell.runs)
        for (const Column& column : columns)
            rows.front().push_back((&column == &columns.front() ? run.pipeline : "") + column.first);
    for (const std::string& pass : passes_of({&cell, 1})) {
        Row& row = rows.emplace_back(Row{pass_title(pass)});
        for (const BenchmarkRun& run : cell.runs) {
            const auto time = std::ranges::find(run.passes_ms, pass, &PassTime::pass);
            for (const Column& column : columns)
                row.push_back(time != run.passes_ms.end() ? ms_text((*time).*column.second) : "");
        }
    }
    return rows.size() == 1 ? "" : fmt::format("\nPasses: {}\n{}", cell.at.text(), aligned(rows, 0));
}

// The columns of a timed run's times. The interval is that of the time which the findings compare.
Row times_of(const BenchmarkRun& run) {
    const std::string frame = ms_text(run.median_ms().value);
    const std::string p95 = ms_text(run.p95_ms().value);
    const std::string cpu = ms_text(median(run.cpu_ms));
    const std::string limit = run.limited_by == Processor::cpu ? "CPU" : "GPU";
    if (run.gpu_ms.empty())
        return {frame, interval_text(run.median_ms()), p95, interval_text(run.p95_ms()), cpu, limit};
    return {frame, p95, cpu, ms_text(median(run.gpu_ms)), interval_text(run.median_cost_ms()), limit};
}

Row headings_of_times(const Sweep& sweep) {
    if (sweep.has_gpu_times()) return {"frame ms", "its p95", "CPU ms", "GPU ms", "95% interval", "limit"};
    return {"median ms", "95% interval", "p95 ms", "95% interval", "CPU ms", "limit"};
}

Row row_of(Row start, const Row& times, const Row& end) {
    start.insert(start.end(), times.begin(), times.end());
    start.insert(start.end(), end.begin(), end.end());
    return start;
}

std::string heading_of(const Sweep& sweep) {
    return (sweep.cells.size() > 1 ? title_of(sweep.axis) : "Frames") + ": " + sweep.conditions() + '\n';
}

} // namespace

std::vector<std::string> passes_of(std::span<const BenchmarkCell> cells) {
    std::vector<std::string> passes;
    for (const BenchmarkCell& cell : cells) {
        for (const BenchmarkRun& run : cell.runs) {
            auto place = passes.end();
            for (auto pass = run.passes_ms.rbegin(); pass != run.passes_ms.rend(); ++pass) {
                const auto known = std::ranges::find(passes, pass->pass);
                place = known != passes.end() ? known : passes.insert(place, pass->pass);
            }
        }
    }
    return passes;
}

std::string pass_title(const std::string& pass) {
    return pass == own_pass ? "set-up" : pass;
}

std::vector<Row> table_of(const Sweep& sweep) {
    std::vector<Row> rows{
        row_of({name_of(sweep.axis), "pipeline"}, headings_of_times(sweep), {"frames", "picture", ""})};
    for (const BenchmarkCell* cell : sweep.cells) {
        const BenchmarkRun* winner = sweep.winner_in(*cell);
        for (const std::string& pipeline : sweep.pipelines) {
            const BenchmarkRun& run = *cell->find(pipeline);
            const std::string step = pipeline == sweep.pipelines.front() ? cell->at.value_text(sweep.axis) : "";
            if (!run.is_timed()) {
                rows.push_back({step, pipeline, "skipped: " + run.why_skipped()});
                continue;
            }
            rows.push_back(row_of(
                {step, pipeline}, times_of(run),
                {std::to_string(run.frame_ms.size()), picture_text(run, *cell), &run == winner ? "fastest" : ""}));
        }
    }
    return rows;
}

std::string report_as_text(const BenchmarkResult& result, bool with_passes) {
    std::string text =
        fmt::format("driver: {}\nclock:  {}, with the {} profile\n", result.driver, result.clock, result.profile);
    for (const BenchmarkCell& cell : result.cells)
        text += with_passes ? passes_text(cell) : "";
    const std::vector<Sweep> sweeps = sweeps_of(result);
    for (const Sweep& sweep : sweeps)
        text += '\n' + heading_of(sweep) + aligned(table_of(sweep), 1);
    if (const std::vector<std::string> remarks = remarks_on(result); !remarks.empty())
        text += '\n' + join(remarks, "\n") + '\n';
    for (const Sweep& sweep : sweeps) {
        const std::vector<Finding> findings = sweep.findings();
        if (!findings.empty()) text += sweeps.size() > 1 ? '\n' + heading_of(sweep) : "\n";
        for (const Finding& finding : findings)
            text += (sweeps.size() > 1 ? "  " : "") + finding.sentence + '\n';
    }
    return text;
}

} // namespace lamina
