// Files as earlier releases wrote them, in a folder for each format number. They are never written anew.
#include "support/program.hpp"

#include <lamina/app/settings_file.hpp>

namespace lamina::test {
namespace {

const std::string format_1 = LAMINA_SOURCE "/tests/stored/format-1/";

TEST(StoredFiles, APictureOfFormat1HasAllItsSettings) {
    const Options options = load_settings(format_1 + "phong.png");
    EXPECT_EQ(options.input, "phong");
    EXPECT_THAT(picture_arguments(options),
                testing::IsSupersetOf({"--pipeline=deferred", "--size=64x36", "--lights=3", "--disable=bloom",
                                       "--set=ssao.strength=2", "--eye=1,2,6", "--time=0.5"}));
}

TEST(StoredFiles, ABenchmarkOfFormat1IsABaseline) {
    const Scratch scratch;
    scratch.write("old.json", read_file(format_1 + "bench.json"));
    const Outcome outcome =
        run_lamina(scratch, "bench phong --size 64x36 --pipeline forward,deferred --frames 1 --baseline old.json");
    EXPECT_THAT(outcome.out, testing::ContainsRegex("forward +[0-9.]+ ms before.*deferred +[0-9.]+ ms before"));
}

} // namespace
} // namespace lamina::test
