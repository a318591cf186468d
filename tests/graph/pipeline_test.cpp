#include "support/scratch.hpp"

#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

// "culling -ssao(radius=1) tonemap"
std::string summary(const Pipeline& pipeline) {
    std::vector<std::string> words;
    for (const Pipeline::Slot& slot : pipeline.slots) {
        words.push_back((slot.enabled ? "" : "-") + slot.name);
        for (const Parameter* parameter : slot.pass->parameters())
            if (parameter->raw != parameter->initial)
                words.back() += fmt::format("({}={})", parameter->name, parameter->text());
    }
    return join(words, " ");
}

struct PipelineFiles : testing::Test {
    Scratch scratch;

    std::string read(const std::string& text) const { return summary(load_pipeline(scratch.write("p.toml", text))); }
    std::string failure(const std::string& text) const {
        return error_of([&] { read(text); });
    }
};

const std::string sample = "format = 1\npasses = [\"gbuffer\", \"ssao\", \"tonemap\"]\ndisable = [\"ssao\"]\n"
                           "[ssao]\nradius = 0.25\n[tonemap]\noperator = \"aces\"\n";
const std::string sample_summary = "gbuffer -ssao(radius=0.25) tonemap(operator=aces)";

TEST_F(PipelineFiles, ListPassesAndSettings) {
    EXPECT_EQ(read(sample), sample_summary);
}

TEST_F(PipelineFiles, ReadTheSameAsPeopleSaveAndTypeThem) {
    EXPECT_EQ(read("\xEF\xBB\xBF\r\n  Format=1 \r\n\r\nDISABLE = \"SSAO\"\r\nPasses = [ ' GBuffer', 'ssao ',\r\n "
                   "'Tonemap', ]\r\n"
                   "ssao.Radius = \" .25\"\r\n[ ToneMap ]\t# curve\r\noperator = \"ACES\""),
              sample_summary);
}

TEST_F(PipelineFiles, BuildOnAnotherBesideThem) {
    scratch.write("sub/first.toml", sample);
    scratch.write("sub/second.toml", "base = 'first.toml'\nenable = ['ssao', 'fxaa', 'deferred']");
    EXPECT_EQ(read("base = 'sub/second.toml'\nssao.samples = 4"),
              "gbuffer ssao(radius=0.25)(samples=4) deferred tonemap(operator=aces) fxaa");
}

TEST_F(PipelineFiles, MistakesAreNamedWithTheirLine) {
    EXPECT_THAT(failure("\npasses = ['sao']"), HasSubstr("p.toml:2: unknown pass 'sao'; did you mean 'ssao'?"));
    EXPECT_THAT(failure("pases = []"), HasSubstr("p.toml:1: unknown key 'pases'; did you mean 'passes'?"));
    EXPECT_THAT(failure("base = 'forward'\n[ssao]\nradios = 1"),
                HasSubstr("p.toml:3: ssao.radios: unknown parameter 'radios'; did you mean 'radius'?"));
    EXPECT_THAT(failure("base = 'forward'\n[ssao]\ndisable = ['fxaa']"),
                HasSubstr("p.toml:3: 'disable' belongs above the first [table]"));
    EXPECT_THAT(failure("base = 'forward'\nssao.radius = 0,5"), HasSubstr("p.toml:2: "));
    EXPECT_THAT(failure("base = 'forward'\nBase = 'deferred'"), HasSubstr("p.toml:2: 'base' is given twice"));
    EXPECT_THAT(failure("base = 'froward'"), HasSubstr("did you mean 'forward'?"));
    EXPECT_THAT(failure("passes = ['ssao', 'ssao']"), HasSubstr("'ssao' is listed twice"));
    EXPECT_THAT(failure("novelty = true\nformat = 2"), HasSubstr("p.toml:2: this lamina reads format 1, not 2"));
    EXPECT_THAT(failure("base = 'p.toml'"), HasSubstr("in a circle"));
    EXPECT_THAT(failure(""), HasSubstr("p.toml: a pipeline needs a list of `passes`"));
}

RC_GTEST_FIXTURE_PROP(PipelineFiles, WhenDamagedEitherLoadOrNameTheFile, (char letter, bool cut)) {
    std::string text = sample;
    const size_t place = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text[place] = letter;
    const std::string message = failure(cut ? text.substr(0, place) : text);
    RC_ASSERT(message == error_of([] {}) || message.starts_with(scratch / "p.toml"));
}

TEST(Pipelines, APassThatIsLackingCanBeDisabledOrSetWithoutRunning) {
    Pipeline pipeline;
    pipeline.disable("bloom");
    pipeline.set("fxaa.subpixel", "1");
    pipeline.enable("gbuffer");
    EXPECT_EQ(summary(pipeline), "gbuffer -fxaa(subpixel=1)");
    EXPECT_THAT(error_of([&] { pipeline.disable("blom"); }), HasSubstr("did you mean 'bloom'?"));
}

TEST(Pipelines, OnlySenselessValuesAreRefused) {
    Pipeline pipeline;
    pipeline.set("ssao.samples", "100"); // past the slider
    pipeline.set("ssao.radius", "1e-6");
    for (const char* value : {"0", "-1", "2.5", "1e3", "many", "", "99999999999"})
        EXPECT_THAT(error_of([&] { pipeline.set("ssao.samples", value); }), testing::StartsWith("ssao.samples: "))
            << value;
    for (const char* value : {"0", "nan", "inf", "0,5", "1e-99"})
        EXPECT_THAT(error_of([&] { pipeline.set("ssao.radius", value); }), testing::StartsWith("ssao.radius: "))
            << value;
    EXPECT_EQ(summary(pipeline), "-ssao(radius=1e-06)(samples=100)");
    pipeline.set("ssao.radius", "Auto");
    EXPECT_EQ(summary(pipeline), "-ssao(samples=100)");
}

} // namespace
} // namespace lamina::test
