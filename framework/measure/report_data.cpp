#include <lamina/base/text.hpp>
#include <lamina/measure/report.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Json = nlohmann::ordered_json;

Json finite_or_null(double number) {
    return std::isfinite(number) ? Json(number) : Json();
}

Json conditions_json(const Conditions& at) {
    return {{"scene", at.scene},       {"size", {at.size.x, at.size.y}},
            {"lights", at.lights},     {"light_radius", at.radius > 0 ? Json(at.radius) : Json()},
            {"overdraw", at.overdraw}, {"msaa", at.msaa}};
}

// Null if there are none.
Json times_json(const std::vector<double>& times) {
    Json json;
    if (times.empty()) return json;
    for (const auto& [name, share] : {std::pair<std::string, double>("median", 0.5), {"p95", 0.95}}) {
        const Estimate ms = estimate(times, share);
        json[name] = ms.value;
        json[name + "_low"] = finite_or_null(ms.low);
        json[name + "_high"] = finite_or_null(ms.high);
    }
    return json;
}

Json passes_json(const BenchmarkRun& run, double PassTime::*part) {
    Json json = Json::object();
    for (const PassTime& time : run.passes_ms)
        json[time.pass] = time.*part;
    return json;
}

Json run_json(const BenchmarkRun& run, const BenchmarkCell& cell) {
    Json json{{"pipeline", run.pipeline}};
    json.update(conditions_json(cell.at));
    json["all_lights"] = cell.all_lamps;
    if (!run.is_timed()) {
        json["skipped"] = run.skip == Skip::over_budget ? "over-budget" : "no-multisampling";
        if (run.skip == Skip::over_budget) json["expected_ms"] = run.expected_ms;
        return json;
    }
    json["frames"] = run.frame_ms.size();
    json["frame_ms"] = times_json(run.frame_ms);
    json["cpu_ms"] = times_json(run.cpu_ms);
    json["gpu_ms"] = times_json(run.gpu_ms);
    json["limited_by"] = run.limited_by == Processor::cpu ? "cpu" : "gpu";
    json["passes_ms"] = passes_json(run, &PassTime::ms);
    json["passes_cpu_ms"] = passes_json(run, &PassTime::cpu_ms);
    json["passes_gpu_ms"] = run.gpu_ms.empty() ? Json() : passes_json(run, &PassTime::gpu_ms);
    json["target_bytes"] = run.target_bytes;
    json["psnr_db"] = run.psnr_db;
    json["same_picture"] = !run.differs();
    return json;
}

Json sweep_json(const Sweep& sweep) {
    Json json{{"axis", sweep.cells.size() > 1 ? Json(name_of(sweep.axis)) : Json()}};
    json["first_cell"] = conditions_json(sweep.cells.front()->at);
    json["sentences"] = Json::array();
    json["crossovers"] = Json::array();
    for (const Finding& finding : sweep.findings()) {
        json["sentences"].push_back(finding.sentence);
        if (finding.crossover)
            json["crossovers"].push_back(
                {{"faster", finding.faster}, {"than", finding.slower}, {"from", *finding.crossover}});
    }
    return json;
}

// Quoted as in RFC 4180. An apostrophe keeps a spreadsheet from taking text for a formula.
std::string csv_text(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0 || trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
    if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string csv_field(const Json& value) {
    if (value.is_string()) return csv_text(value.get<std::string>());
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    return value.is_null() ? "" : value.dump();
}

// A heading, and where its value is in a run's JSON.
using Column = std::pair<std::string, Json::json_pointer>;

std::vector<Column> csv_columns(const BenchmarkResult& result) {
    const Json::json_pointer root;
    std::vector<Column> columns;
    const auto add_keys = [&](std::initializer_list<std::string> keys) {
        for (const std::string& key : keys)
            columns.emplace_back(key, root / key);
    };
    add_keys({"scene", "pipeline"});
    columns.emplace_back("width", root / "size" / 0);
    columns.emplace_back("height", root / "size" / 1);
    add_keys({"lights", "all_lights", "light_radius", "overdraw", "msaa", "skipped", "frames"});
    for (const std::string key : {"median", "median_low", "median_high", "p95", "p95_low", "p95_high"})
        columns.emplace_back(key + "_ms", root / "frame_ms" / key);
    add_keys({"psnr_db", "same_picture", "target_bytes", "driver", "clock"});
    for (const std::string part : {"cpu", "gpu"})
        for (const std::string key : {"median", "median_low", "median_high"})
            columns.emplace_back(fmt::format("{}_{}_ms", part, key), root / (part + "_ms") / key);
    add_keys({"limited_by", "profile"});
    for (const std::string& pass : passes_of(result.cells))
        columns.emplace_back("pass_" + pass + "_ms", root / "passes_ms" / pass);
    return columns;
}

} // namespace

std::string report_as_json(const BenchmarkResult& result) {
    Json report{{"format", 1},
                {"driver", result.driver},
                {"profile", result.profile},
                {"clock", result.clock},
                {"switched_off", result.switched_off}};
    for (const char* list : {"runs", "skipped", "sweeps"})
        report[list] = Json::array();
    for (const BenchmarkCell& cell : result.cells)
        for (const BenchmarkRun& run : cell.runs)
            report[run.is_timed() ? "runs" : "skipped"].push_back(run_json(run, cell));
    for (const Sweep& sweep : sweeps_of(result))
        report["sweeps"].push_back(sweep_json(sweep));
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string report_as_csv(const BenchmarkResult& result) {
    const std::vector<Column> columns = csv_columns(result);
    std::string text;
    const auto add_line = [&](const auto& field_of) {
        std::vector<std::string> fields(columns.size());
        std::ranges::transform(columns, fields.begin(), field_of);
        text += join(fields, ",") + "\r\n";
    };
    add_line([](const Column& column) { return csv_text(column.first); });
    for (const BenchmarkCell& cell : result.cells) {
        for (const BenchmarkRun& run : cell.runs) {
            Json row = run_json(run, cell);
            row["driver"] = result.driver;
            row["profile"] = result.profile;
            row["clock"] = result.clock;
            add_line([&](const Column& column) { return csv_field(row[column.second]); });
        }
    }
    return text;
}

} // namespace lamina
