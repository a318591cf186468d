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

TEST_F(Sequences, AResumedRunDrawsAgainWhatAnEditHasOutdated) {
    const auto material = [&](const char* color) { scratch.write("a.mtl", fmt::format("newmtl a\nKd {}\n", color)); };
    const auto factor = [&](double by) { scratch.write("by.glsl", fmt::format("const float by = {:f};", by)); };
    material("1 0 0");
    factor(1);
    scratch.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("dim.frag", "#include \"by.glsl\"\nuniform sampler2D color;\nin vec2 uv;\nout vec4 out_color;\n"
                              "void main() { out_color = texture(color, uv) * by; }");
    const std::string film = "render a.obj --add dim.frag --size 32x32 --frames 2 ";
    run(film + "-o f%d.png");
    const std::vector<std::function<void()>> edits{[&] { material("0 1 0"); }, [&] { factor(0.5); }};
    for (const auto& edit : edits) {
        run(film + "-o whole%d.png");
        edit();
        run(film + "-o f%d.png --resume");
        EXPECT_LT(db("f1.png", "whole1.png"), 40);
        run(film + "-o whole%d.png");
        EXPECT_EQ(db("f1.png", "whole1.png"), identical_db);
    }
}

} // namespace
} // namespace lamina::test
