#include "measure/made_up.hpp"

#include <lamina/base/text.hpp>
#include <lamina/measure/baseline.hpp>
#include <lamina/measure/report.hpp>

#include <nlohmann/json.hpp>

namespace lamina::test {
namespace {

using nlohmann::json;
using testing::Not;

TEST(Reports, TheTextEndsInSentences) {
    BenchmarkResult result = one_cell({run_of("a", 21, 4), run_of("b", 10.5)});
    result.cells[0].runs[1].psnr_db = 47.25;
    EXPECT_THAT(report_as_text(result, true), AllOf(HasSubstr("18.0 to 24.0"), HasSubstr("47.2 dB"),
                                                    testing::EndsWith("b is 2.00 times as fast as a.\n")));
}

TEST(Reports, EveryRunOfTheJsonHasTimes) {
    const json report = json::parse(report_as_json(one_cell({run_of("a", 20, 4), too_slow("b", 900)})));
    ASSERT_EQ(report["runs"].size(), 1);
    EXPECT_EQ(report["runs"][0]["frame_ms"], json::parse(R"({"median": 20, "median_low": 17, "median_high": 23,
                                                             "p95": 23.6, "p95_low": 22, "p95_high": null})"));
    EXPECT_EQ(report["skipped"].at(0)["pipeline"], "b");
    EXPECT_EQ(report["skipped"].at(0)["skipped"], "over-budget");
}

TEST(Reports, AFastGpuDoesNotHideWhatThePipelinesCostIt) {
    BenchmarkResult result = one_cell({gpu_run_of("a", 8, 3), gpu_run_of("b", 8, 1), gpu_run_of("c", 8, 9)});
    result.cells[0].runs[0].passes_ms = {{"shadows", 2.75, 0.5, 2.25}};
    EXPECT_THAT(report_as_text(result, true),
                AllOf(HasSubstr("b is 3.00 times as fast as a on the GPU."), HasSubstr("0.500  2.25"),
                      HasSubstr("The CPU limits the frame rate in 2 of 3 runs.")));
    EXPECT_THAT(report_as_html(result), AllOf(HasSubstr("Passes on the GPU"), HasSubstr("Passes on the CPU")));
    const json runs = json::parse(report_as_json(result))["runs"];
    EXPECT_EQ(runs[0]["frame_ms"]["median"], 8);
    EXPECT_EQ(runs[0]["cpu_ms"]["median"], 8);
    EXPECT_EQ(runs[0]["gpu_ms"]["median"], 3);
    EXPECT_EQ(runs[0]["gpu_ms"].size(), runs[0]["frame_ms"].size());
    EXPECT_EQ(runs[0]["passes_gpu_ms"]["shadows"], 2.25);
    EXPECT_EQ(runs[0]["limited_by"], "cpu");
    EXPECT_EQ(runs[2]["limited_by"], "gpu");
    EXPECT_TRUE(json::parse(report_as_json(one_cell({run_of("a", 8)})))["runs"][0].at("gpu_ms").is_null());
}

TEST(Reports, NamesStayTextInThePage) {
    const std::string name = "<script>\"'&";
    BenchmarkResult result = light_sweep([](double lights) { return dvec2(10 + lights, 50); });
    result.driver = name;
    result.switched_off = {name};
    for (BenchmarkCell& cell : result.cells) {
        cell.at.scene = cell.runs[1].pipeline = name;
        cell.runs[1].passes_ms = {{name, 1}};
        cell.runs[1].psnr_db = 20;
        cell.runs[0].picture = cell.runs[1].picture = cell.runs[1].heat_map = "JPEG";
    }
    EXPECT_THAT(report_as_html(result),
                AllOf(HasSubstr("&lt;script&gt;&quot;&#39;&amp; overtakes forward"), Not(HasSubstr("<script")),
                      Not(HasSubstr("\"'&")), Not(HasSubstr("http")), Not(HasSubstr("nan%"))));
}

TEST(Reports, NamesStayTextInTheTable) {
    BenchmarkResult result = one_cell({run_of("=1+1", 20), run_of("a,\"b\"", 10), too_slow(" @x", 900)});
    result.cells[0].at.scene = "-room";
    result.cells[0].runs[0].passes_ms = {{"a/b", 1.5}};
    const std::vector<std::string> lines = split(trim(report_as_csv(result)), '\n');
    ASSERT_EQ(lines.size(), 4);
    EXPECT_THAT(lines[0], AllOf(testing::StartsWith("scene,pipeline,width,"), testing::EndsWith(",pass_a/b_ms")));
    EXPECT_THAT(lines[1], AllOf(testing::StartsWith("'-room,'=1+1,1280,720,"), testing::EndsWith(",1.5")));
    EXPECT_THAT(lines[2], testing::StartsWith("'-room,\"a,\"\"b\"\"\",1280,"));
    EXPECT_THAT(lines[3], AllOf(HasSubstr(",' @x,"), HasSubstr(",over-budget,")));
    EXPECT_EQ(split(lines[3], ',').size(), split(lines[0], ',').size());
}

struct Baselines : testing::Test {
    Scratch scratch;
    std::string text = report_as_json(one_cell({run_of("a", 100, 4)})); // its interval ends at 103

    Baseline baseline() const { return {scratch.write("old.json", text), 0.2}; }
    bool flags(const BenchmarkRun& run) const { return !baseline().regressions_in({{"room"}, {run}}).empty(); }
};

TEST_F(Baselines, SeeAGpuGetSlowerBehindTheCpu) {
    text = report_as_json(one_cell({gpu_run_of("a", 8, 2)}));
    EXPECT_FALSE(flags(gpu_run_of("a", 8, 2.2)));
    EXPECT_TRUE(flags(gpu_run_of("a", 8, 4)));
}

TEST_F(Baselines, OfAnotherProfileJudgeNothing) {
    BenchmarkResult result = one_cell({run_of("a", 100)});
    result.profile = "gpu";
    text = report_as_json(result);
    EXPECT_EQ(baseline().why_unlike(result), "");
    result.profile = "software";
    EXPECT_THAT(baseline().why_unlike(result), HasSubstr("--profile"));
}

TEST_F(Baselines, FlagWhatIsSurelySlowerThanTheToleranceAllows) {
    EXPECT_FALSE(flags(run_of("a", 50)));
    EXPECT_FALSE(flags(run_of("a", 123)));
    EXPECT_TRUE(flags(run_of("a", 124)));
    EXPECT_FALSE(flags(run_of("a", 150, 40))); // its interval starts at 120
    EXPECT_FALSE(flags({"a", {400, 400, 110}}));
    EXPECT_TRUE(flags({"a", {400, 400, 130}}));
    EXPECT_TRUE(flags(too_slow("a", 5000)));
    EXPECT_FALSE(flags(too_slow("a", 150)));
    EXPECT_FALSE(flags(run_of("b", 500)));
}

TEST_F(Baselines, CompareOnlyEqualConditionsOnOneDriver) {
    BenchmarkResult result = one_cell({run_of("a", 200), run_of("b", 200)});
    EXPECT_THAT(baseline().as_text(result),
                AllOf(HasSubstr("(+100%)  REGRESSION"), HasSubstr("Not compared: 1 of these runs, and 0 of")));
    result.switched_off = {"ssao"};
    EXPECT_THAT(baseline().as_text(result), AllOf(HasSubstr("other features"), Not(HasSubstr("REGRESSION"))));
    result.driver = "another";
    EXPECT_THAT(baseline().as_text(result), AllOf(HasSubstr("another driver"), Not(HasSubstr("REGRESSION"))));
    EXPECT_TRUE(baseline().covers(result.cells[0]));
    const Conditions other{"hall", 1, 2, {3, 3}, 4, 4};
    for (const Axis axis : all_axes)
        EXPECT_FALSE(baseline().covers({result.cells[0].at.with(axis, other), result.cells[0].runs})) << name_of(axis);
    EXPECT_FALSE(baseline().covers({{"hall"}, result.cells[0].runs}));
}

TEST_F(Baselines, NeedOnlyTheBasicKeysHoweverTheFileWasSaved) {
    text = "\xEF\xBB\xBF{\"format\": 1, \"driver\": \"driver\",\r\n\"runs\": [{\"pipeline\": \"a\", \"lights\": 0,\r\n"
           "\"size\": [1280, 720], \"frame_ms\": {\"median\": 100}}]}\r\n";
    EXPECT_FALSE(flags(run_of("a", 119)));
    EXPECT_TRUE(flags(run_of("a", 121)));
}

TEST_F(Baselines, SayWhatIsWrongWithADamagedFile) {
    const std::string whole = text;
    const auto changed = [&](const char* place, const json& value) {
        json report = json::parse(whole);
        report[json::json_pointer(place)] = value;
        return report.dump();
    };
    for (const auto& [damaged, message] : std::vector<std::pair<std::string, std::string>>{
             {whole.substr(0, 200), "not valid JSON: parse error at line"},
             {"", "not valid JSON"},
             {"[1]", "no list of `runs`"},
             {changed("/format", 2), "format 2"},
             {changed("/runs/0", 7), "runs[0]: there is no `frame_ms`"},
             {changed("/runs/0/size", {1}), "runs[0]: `size` has the wrong type"},
             {changed("/runs/0/frame_ms/median", "fast"), "`median` has the wrong type"},
             {changed("/runs/0/frame_ms/median", 0), "not above 0"}}) {
        text = damaged;
        EXPECT_THAT(error_of([&] { baseline(); }), AllOf(HasSubstr("old.json: "), HasSubstr(message)));
    }
}

} // namespace
} // namespace lamina::test
