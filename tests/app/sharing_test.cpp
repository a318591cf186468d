#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/app/settings_file.hpp>
#include <lamina/base/text.hpp>

namespace lamina::test {
namespace {

namespace fs = std::filesystem;
using testing::Not;

const std::string awkward = "a<b>&\"c'";

struct Sharing : testing::Test {
    Scratch scratch;
    const std::string drawn = "in/scene.toml --size 48x32 --set shadows.size=128 ";

    void SetUp() override {
        fs::create_directories(scratch / "in");
        fs::create_directories(scratch / "out");
        scratch.write("in/scene.toml", "objects = [{ shape = 'torus' }, { shape = 'plane', position = [0, -1, 0] }]");
        scratch.write("in/mine.toml", "base = 'forward'");
        const std::string tint =
            "// Tints <i>all</i> & more. With a \"second\" sentence.\nuniform sampler2D color; in vec2 uv; out vec4 "
            "c;\n"
            "uniform vec3 by = vec3(1.0, 0.8, 0.6); //@ color\nvoid main() { c = texture(color, uv) * vec4(by, 1.0); }";
        scratch.write("in/tint.frag", tint);
        scratch.write("in/" + awkward + ".frag", tint);
        save_image(scratch / "in/sky.png", {{2, 1}, {{255, 200, 100, 255}, {50, 100, 255, 255}}});
    }

    std::string run(const std::string& arguments, int status = 0) const {
        const Outcome outcome = run_lamina(scratch, arguments);
        EXPECT_EQ(outcome.status, status) << arguments << ": " << outcome.err;
        return outcome.out + outcome.err;
    }

    double db(const std::string& a, const std::string& b) const {
        return psnr(load_image(scratch / a), load_image(scratch / b));
    }
    std::string settings_in(const std::string& file) const {
        return settings_in_png(read_file(scratch / file)).value_or("");
    }
};

TEST_F(Sharing, APngDrawsItselfAgainAndNamesNoAbsolutePath) {
    run(fmt::format("render {0}/scene.toml -o out/f%d.png --frames 2:4 --fps 7 --time 0.1 --size 48x32 --pipeline "
                    "{0}/mine.toml --env {0}/sky.png "
                    "--add {0}/tint.frag --after skybox --set tint.by=0.3,0.6,0.9 --disable fxaa --enable blinn "
                    "--lights 5 --shading phong "
                    "--eye -2.1,3,4.000001 --target 0,-0.3,0 --ortho 4 --set shadows.size=128",
                    scratch / "in"));
    EXPECT_THAT(settings_in("out/f3.png"),
                AllOf(HasSubstr("format = 1"), HasSubstr("\"../in/scene.toml\""), Not(HasSubstr(scratch / ""))));
    run("render out/f3.png -o again.png");
    EXPECT_EQ(db("out/f3.png", "again.png"), identical_db);
    EXPECT_LT(db("out/f2.png", "again.png"), identical_db);

    // The whole folder moves, and the copy is as good as the original.
    const Scratch elsewhere;
    fs::copy(scratch / "", elsewhere / "", fs::copy_options::recursive);
    fs::remove_all(scratch / "in");
    run("render " + elsewhere / "again.png" + " -o third.png");
    EXPECT_EQ(db("third.png", "again.png"), identical_db);
    EXPECT_THAT(run("render again.png -o fourth.png", 1), AllOf(HasSubstr("again.png"), HasSubstr("in/scene.toml")));
}

TEST_F(Sharing, OptionsChangeThoseThatAPngCarries) {
    run("render -o first.png --disable ssao --add in/tint.frag " + drawn);
    run("render first.png -o changed.png --enable ssao --size 32x32 --set tint.by=1,0,1");
    run("render -o direct.png --add in/tint.frag --set tint.by=1,0,1 " + drawn + "--size 32x32");
    EXPECT_EQ(db("changed.png", "direct.png"), identical_db);
    run("render triangle -o triangle.png --size 16x16");
    run("render triangle.png -o again.png");
    EXPECT_EQ(read_file(scratch / "triangle.png"), read_file(scratch / "again.png"));
}

TEST_F(Sharing, AFileInTheHomeFolderIsNamedWithoutIt) {
    const Scratch home;
    home.write("ball.toml", "objects = [{ shape = 'box' }]");
    EXPECT_EQ(run_lamina(scratch, "render -o a.png --size 8x8 " + home / "ball.toml", {"HOME=" + home / ""}).status, 0);
    EXPECT_THAT(settings_in("a.png"), HasSubstr("\"~/ball.toml\""));
    EXPECT_EQ(run_lamina(scratch, "render -o b.png a.png", {"HOME=" + home / ""}).status, 0);
}

TEST_F(Sharing, SettingsOfFormatOneOpenAndCannotWriteFiles) {
    scratch.write("view.lamina", "\xEF\xBB\xBF"
                                 "Format = 1\r\n\r\nInput = 'in/scene.toml'\r\noptions = ['--size=48x32', "
                                 "'--set=shadows.size=128', '--disable=bloom']\r\n");
    run("render view.lamina -o a.png");
    run("render -o b.png --disable bloom " + drawn);
    EXPECT_EQ(db("a.png", "b.png"), identical_db);
    for (const auto& [text, message] : {std::pair("format = 2\ninput = 'phong'", "format 1, not 2"),
                                        {"input = 'phong'\noptions = ['--output=x.png']", "--output"},
                                        {"input = 'bad.lamina'", "must name a demo"},
                                        {"inptu = 'phong'", "did you mean 'input'"}}) {
        scratch.write("bad.lamina", text);
        EXPECT_THAT(run("render bad.lamina -o c.png", 1), AllOf(HasSubstr("bad.lamina"), HasSubstr(message)));
    }
}

TEST_F(Sharing, APngWithoutWholeSettingsIsRefused) {
    EXPECT_THAT(run("render in/sky.png -o a.png", 1), HasSubstr("carries no settings"));
    run("render triangle -o a.png --size 8x8");
    const std::string whole = read_file(scratch / "a.png");
    std::string bytes = whole;
    bytes[bytes.find("8x8")] = '9';
    scratch.write("bent.png", bytes);
    EXPECT_THAT(run("render bent.png -o b.png", 1), HasSubstr("damaged"));
    for (size_t length = 0; length < whole.find("IDAT") - 4; ++length) {
        const std::string file = scratch.write("cut.png", whole.substr(0, length));
        EXPECT_THAT(error_of([&] { load_settings(file); }), HasSubstr("cut.png: ")) << length;
    }
}

TEST_F(Sharing, TheCopiedCommandKeepsEveryWordAsItIs) {
    const Options options{.input = "-my $HOME `x`.obj", .added = {{awkward + "; ls.frag", "ssao"}}, .camera = "a\\b *"};
    const std::string line = command_line(options);
    const std::string words =
        Child(scratch, {"sh", "-c", "printf '%s\\n' " + line.substr(line.find(" view "))}).wait().out;
    EXPECT_EQ(words, "view\n./" + options.input + "\n" + join(picture_arguments(options), "\n") + "\n");
    EXPECT_EQ(parse_picture_arguments(picture_arguments(options)).added, options.added);
}

TEST_F(Sharing, DiffGivesThePsnrAHeatMapAndAStatus) {
    Image image{{10, 10}, std::vector(100, glm::u8vec4(100, 100, 100, 255))};
    save_image(scratch / "a.png", image);
    image.at(3, 4).g += 51; // so the mean squared error is 0.04 / 300
    save_image(scratch / "b.png", image);
    EXPECT_THAT(run("diff a.png a.png"), HasSubstr("no pixel differs"));
    EXPECT_THAT(run("diff a.png b.png -o heat.png", 1),
                AllOf(HasSubstr("38.75 dB"), HasSubstr("1% of the pixels"), HasSubstr("51 of 255")));
    run("diff a.png b.png --min-psnr 38");
    const Image heat = load_image(scratch / "heat.png");
    EXPECT_EQ(heat.at(3, 4).r, 255);
    EXPECT_EQ(std::ranges::count(heat.pixels, glm::u8vec4(0, 0, 0, 255)), 99);
    EXPECT_THAT(run("diff a.png in/sky.png", 1), HasSubstr("10x10 and 2x1"));

    FloatImage light{{1, 2}, {vec4(50, 0, 0, 1), vec4(0, 0, 0, 1)}};
    save_exr(scratch / "a.exr", light);
    light.at(0, 1).b = 5;
    save_exr(scratch / "b.exr", light);
    EXPECT_THAT(run("diff a.exr b.exr", 1), HasSubstr("27.78 dB")); // 10 log10(6 / 0.01)
    run("diff a.exr a.png", 1);
}

TEST_F(Sharing, TheGraphListsStepsAndMemoryAndGraphvizTakesAnyName) {
    const std::string options = drawn + "--disable bloom --add in/" + awkward + ".frag";
    EXPECT_THAT(run("graph " + options),
                AllOf(HasSubstr("ssao: ssao_blur.frag (fullscreen)\n      reads  ao_noisy\n      writes ao_half"),
                      testing::ContainsRegex("depth +Depth32F 48x32 +6 kB"), HasSubstr("bloom: it is off")));
    run("graph -o frame.dot " + options);
    const Outcome drawing = Child(scratch, {"dot", "-Tsvg", "frame.dot"}).wait();
    EXPECT_EQ(drawing.err, "");
    EXPECT_THAT(drawing.out, HasSubstr(">a&lt;b&gt;&amp;&quot;c&#39;.frag</text>"));
}

TEST_F(Sharing, AStudyIsOnePageWithEveryPassAndNamesStayText) {
    fs::rename(scratch / "in/scene.toml", scratch / "in/<x>.toml");
    run("study in/<x>.toml -o study.html --strict --size 48x32 --set shadows.size=128 --disable bloom --add in/" +
        awkward + ".frag");
    const std::string page = read_file(scratch / "study.html");
    EXPECT_THAT(page, AllOf(HasSubstr("<h1>&lt;x&gt;.toml</h1>"), HasSubstr("<h2>a&lt;b&gt;&amp;&quot;c&#39;</h2>"),
                            HasSubstr("Tints &lt;i&gt;all&lt;/i&gt; &amp; more."), HasSubstr("Williams 1978"),
                            HasSubstr("<code>bloom</code>: it is off"), HasSubstr("<dt>fragments</dt><dd>1,536</dd>")));
    for (const std::string& never : {awkward, std::string("<x>"), scratch / "", std::string("://")})
        EXPECT_EQ(page.find(never), std::string::npos) << never;
    size_t at = 0;
    for (const char* pass : {"shadows", "gbuffer", "ssao", "deferred", "tonemap"}) {
        at = page.find(fmt::format("<h2>{}</h2>", pass), at);
        ASSERT_NE(at, std::string::npos) << pass;
        EXPECT_THAT(
            page.substr(at, page.find("</section>", at) - at),
            AllOf(HasSubstr("src=\"data:image/jpeg;base64,/9j/"), HasSubstr("type=\"range\""), HasSubstr(" ms<")));
    }
}

TEST_F(Sharing, NewWritesWorkingShadersAndOverwritesNothing) {
    run("render -o plain.png " + drawn);
    for (const auto& [arguments, file] :
         {std::pair("glow", "glow.frag"), {"in/paint --surface", "in/paint.surface.glsl"}}) {
        EXPECT_THAT(run(std::string("new ") + arguments), HasSubstr(file));
        run(fmt::format("render -o added.png --strict --add {} {}", file, drawn));
        EXPECT_LT(db("added.png", "plain.png"), 35) << file;
    }
    EXPECT_THAT(run("passes glow.frag"), AllOf(HasSubstr("glow: Tints the picture"), HasSubstr("glow.amount=0.6")));
    scratch.write("glow.frag", "mine");
    EXPECT_THAT(run("new glow", 1), HasSubstr("exists already"));
    EXPECT_EQ(read_file(scratch / "glow.frag"), "mine");
    scratch.write("out/out_test.cpp", "mine");
    run("new out --cpp", 1);
    EXPECT_FALSE(fs::exists(scratch / "out/CMakeLists.txt"));
    for (const char* bad : {"ssao", "3d", "a;b", "x --cpp --intro"})
        run(std::string("new ") + bad, 2);
}

// A block of code right after a link to a file is that file.
TEST(Tutorial, QuotesTheExamplesAsTheyAre) {
    const std::string page = read_file(LAMINA_SOURCE "/docs/tutorial.md");
    int quotes = 0;
    for (size_t end = page.find("):\n\n```"); end != std::string::npos;
         end = page.find("):\n\n```", end + 1), ++quotes) {
        const size_t link = page.rfind('(', end) + 1;
        const size_t code = page.find('\n', end + 5) + 1;
        EXPECT_EQ(page.substr(code, page.find("```", code) - code),
                  read_file(Path(LAMINA_SOURCE) / "docs" / page.substr(link, end - link)));
    }
    EXPECT_GE(quotes, 6);
}

} // namespace
} // namespace lamina::test
