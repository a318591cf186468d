#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/base/text.hpp>

namespace lamina::test {
namespace {

namespace fs = std::filesystem;

constexpr double alike_db = 48;

struct Sequences : testing::Test {
    Scratch scratch;

    void run(const std::string& arguments) const {
        const Outcome outcome = run_lamina(scratch, arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    double db(const std::string& a, const std::string& b) const {
        return psnr(load_image(scratch / a), load_image(scratch / b));
    }
};

// The line is the manual's, with a shorter and smaller film.
TEST_F(Sequences, GnuParallelGivesTheFramesOfOneLongRun) {
    const std::vector<std::string> lines = split(read_file(Path(LAMINA_SOURCE) / "docs/game.md"), '\n');
    const auto line =
        std::ranges::find_if(lines, [](const std::string& text) { return text.starts_with("parallel "); });
    ASSERT_NE(line, lines.end());
    const std::string shorter = line->substr(0, line->find(":::")) + "--size 160x90 ::: 0 20 40 :::+ 20 40 44";
    const std::string path = fmt::format("PATH={}:/usr/bin:/bin", Path(LAMINA_PROGRAM).parent_path().string());
    const Outcome outcome = Child(scratch, {path, "HOME=" + scratch / "", "bash", "-c", shorter}).wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    run("render harbor --camera flight --size 160x90 --frames 44 -o long_%04d.png");
    for (int frame = 0; frame < 44; ++frame)
        EXPECT_GE(db(fmt::format("f_{:04}.png", frame), fmt::format("long_{:04}.png", frame)), alike_db) << frame;
    EXPECT_LT(db("f_0020.png", "f_0021.png"), 40);
}

TEST_F(Sequences, AResumedRunDrawsOnlyWhatIsMissingAndRefusesOtherSettings) {
    scratch.write("sea.toml", "objects = [{ shape = 'torus' }]\n[water]");
    const std::string film = "render sea.toml --size 64x36 --frames 20 -o f%d.png ";
    run(film);
    fs::rename(scratch / "f17.png", scratch / "was.png");
    const auto written = fs::last_write_time(scratch / "f16.png");
    run(film + "--resume");
    EXPECT_GE(db("f17.png", "was.png"), alike_db);
    EXPECT_EQ(fs::last_write_time(scratch / "f16.png"), written);

    const Outcome other = run_lamina(scratch, film + "--resume --disable lens");
    EXPECT_EQ(other.status, 1);
    EXPECT_THAT(other.err, HasSubstr("f0.png: it was made with other settings"));
}

} // namespace
} // namespace lamina::test
