#include "support/program.hpp"

#include <lamina/base/text.hpp>
#include <lamina/measure/suite.hpp>

#include <nlohmann/json.hpp>

#include <set>

namespace lamina::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;

struct Bench : testing::Test {
    Scratch scratch;
    const std::string quick = "floor.obj --disable shadows,bloom,fxaa --env 1 --size 48x32 ";

    Bench() { scratch.write("floor.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n"); }

    Outcome bench(const std::string& arguments, int status = 0) const {
        Outcome outcome = run_lamina(scratch, "bench " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.err;
        return outcome;
    }

    json report() const { return json::parse(read_file(scratch / "b.json")); }

    std::set<json> values_of(const char* key, const char* list = "runs") const {
        std::set<json> values;
        for (const json whole = report(); const json& run : whole[list])
            values.insert(run[key]);
        return values;
    }
};

TEST_F(Bench, LevelsOfDetailAreAFeature) {
    scratch.write("coarse.toml", "base = 'deferred'\nenable = 'lod'");
    EXPECT_THAT(bench("phong --pipeline deferred,coarse.toml --size 96x54 --frames 3").out,
                HasSubstr("not all have it: lod."));
}

TEST_F(Bench, RunsExactlyTheListedCombinationsWithEqualFeatures) {
    scratch.write("\"mine\".toml", "base = 'forward-naive'");
    const Outcome outcome =
        bench("phong --pipeline deferred,\"mine\".toml --lights 0,5 --size 160x90,96x96 --frames 3 --json b.json");
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("not all have it: ssao"), HasSubstr(" dB"), HasSubstr("gbuffer")));
    const json whole = report();
    EXPECT_EQ(whole["format"], 1);
    std::set<std::string> combinations;
    for (const json& run : whole["runs"]) {
        combinations.insert(run["pipeline"].dump() + run["size"].dump() + run["lights"].dump());
        EXPECT_EQ(run["frames"], 3);
        EXPECT_EQ(run["all_lights"], run["lights"].get<int>() + 2);
        EXPECT_GE(run["frame_ms"]["p95"], run["frame_ms"]["median"]);
        EXPECT_GT(run["passes_ms"]["shadows"], 0);
        EXPECT_FALSE(run["passes_ms"].contains("ssao"));
        EXPECT_GT(run["psnr_db"], 40);
        EXPECT_EQ(run["psnr_db"] == identical_db, run["pipeline"] == "deferred");
    }
    EXPECT_EQ(whole["runs"].size(), 8);
    EXPECT_EQ(combinations.size(), 8);
}

TEST_F(Bench, SweepsEveryAxisOfTheBuiltInScenesIntoEveryFormat) {
    const Outcome outcome = bench("--sweep all --size 64x36 --lights 0,8 --disable shadows --frames 1 --budget 1000 "
                                  "--strict --json b.json --csv b.csv --report b.html");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("drew the same pictures"), HasSubstr("cannot multisample")));
    EXPECT_THAT(values_of("scene"), ElementsAre("blocks", "hall"));
    EXPECT_THAT(values_of("overdraw"), ElementsAre(1, 2, 4, 8));
    EXPECT_EQ(values_of("size").size(), 3);
    EXPECT_EQ(values_of("light_radius").size(), 4);
    EXPECT_EQ(values_of("pipeline").size(), architectures().size() + 3);
    EXPECT_THAT(values_of("skipped", "skipped"), ElementsAre("no-multisampling"));
    EXPECT_EQ(split(trim(read_file(scratch / "b.csv")), '\n').size(),
              1 + report()["runs"].size() + report()["skipped"].size());
    EXPECT_THAT(read_file(scratch / "b.html"), AllOf(HasSubstr("<svg"), HasSubstr("data:image/jpeg;base64,")));
}

TEST_F(Bench, TimesTheCpuAndTheGpuApartUnderEitherProfile) {
    for (const std::string profile : {"gpu", "software"}) {
        const Outcome outcome = bench(quick + "--pipeline deferred --frames 6 --json b.json --profile " + profile);
        EXPECT_THAT(outcome.out, HasSubstr("limits the frame rate"));
        const json whole = report();
        const json& run = whole["runs"][0];
        EXPECT_EQ(whole["profile"], profile);
        EXPECT_EQ(run["frames"], 6);
        EXPECT_GT(run["cpu_ms"]["median_low"], 0);
        EXPECT_LE(run["cpu_ms"]["median"], run["frame_ms"]["median"]);
        EXPECT_GT(run["passes_cpu_ms"]["gbuffer"], 0);
        ASSERT_EQ(run.at("gpu_ms").is_null(), whole["clock"] == "cpu-fenced");
        EXPECT_TRUE(run["gpu_ms"].is_null() || run["gpu_ms"]["median_low"] > 0);
    }
}

TEST_F(Bench, MultisamplesOnlyInItsOwnCells) {
    bench(quick + "--pipeline forward,deferred --msaa 4,1 --frames 1 --json b.json");
    const json runs = report()["runs"];
    ASSERT_EQ(runs.size(), 3);
    EXPECT_GE(runs[0]["target_bytes"].get<int>() - runs[1]["target_bytes"].get<int>(), 48 * 32 * 4 * 8);
    EXPECT_EQ(runs[2]["same_picture"], true);
}

TEST_F(Bench, SaysWhenThePicturesDiffer) {
    scratch.write("bright.toml", "base = 'deferred'\n[exposure]\ncompensation = 1");
    const std::string arguments = quick + "--pipeline deferred,bright.toml --frames 1 --json b.json";
    bench(arguments + " --strict", 1);
    EXPECT_EQ(report()["runs"][1]["same_picture"], false); // what was measured is kept
    const Outcome outcome = bench(arguments);
    EXPECT_THAT(outcome.out, HasSubstr("bright.toml did not draw the same picture as deferred"));
    EXPECT_THAT(outcome.err, HasSubstr("not all pipelines drew the same picture"));
    EXPECT_EQ(report()["runs"][1]["same_picture"], false);
}

TEST_F(Bench, SkipsWhatNoBudgetHolds) {
    EXPECT_THAT(bench(quick + "--lights 1,2 --budget 0.000001 --json b.json --csv b.csv --report b.html").out,
                HasSubstr("--budget SECONDS"));
    EXPECT_TRUE(report()["runs"].empty());
    EXPECT_THAT(values_of("skipped", "skipped"), ElementsAre("over-budget"));
}

TEST_F(Bench, FailsOnARegressionAndStillWritesItsResult) {
    const std::string arguments = quick + "--pipeline deferred --frames 6 --json b.json";
    bench(arguments);
    const auto against = [&](double ms, const json& driver, int status) {
        json old = report();
        old["runs"][0]["frame_ms"]["median"] = ms;
        old["driver"] = driver;
        std::filesystem::remove(scratch / "b.json");
        return bench(arguments + " --baseline " + scratch.write("old.json", old.dump()), status);
    };
    const json driver = report()["driver"];
    EXPECT_THAT(against(1e6, driver, 0).out, HasSubstr("none of 1 compared"));
    EXPECT_THAT(against(1e-6, driver, 1).err, HasSubstr("deferred (floor.obj, 0 added lights, 48x32)"));
    EXPECT_THAT(against(1e-6, "a card", 0).err, HasSubstr("another driver"));
    EXPECT_THAT(bench(arguments + " --lights 1 --baseline old.json", 1).err, HasSubstr("it has none of these runs"));
}

TEST_F(Bench, RefusesMistakesBeforeTheLongPart) {
    for (const auto& [arguments, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
             {"--csv no/b.csv", 1, "there is no folder"},
             {"--report .", 1, "not a regular file"},
             {"--json /proc/b.json", 1, "no file can be written in /proc"},
             {"--json b --csv ./b", 2, "given twice"},
             {"floor.obj --json floor.obj", 2, "this run reads that file"},
             {"--baseline floor.obj", 1, "not valid JSON"},
             {"--tolerance 5", 2, "it needs a --baseline"},
             {"--sweep light", 2, "did you mean 'lights'"},
             {"--msaa 3", 2, "not a power of two"},
             {"--overdraw 0", 2, "--overdraw"},
             {"--light-radius -1", 2, "above 0"},
             {"--budget 0", 2, "above 0"},
             {"many-lights --lights 1,100000", 1, "past the limit"}}) {
        const Outcome outcome = bench(arguments, status);
        EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(outcome.out, "");
    }
}

} // namespace
} // namespace lamina::test
