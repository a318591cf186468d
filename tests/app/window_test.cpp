#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/base/text.hpp>

#include <cstring>
#include <thread>

namespace lamina::test {
namespace {

constexpr ivec2 screen_size(640, 480);
constexpr int panel_width = 430;

// The real window on an X server of the test's own, driven with real clicks and keys.
struct RealWindow : testing::Test {
    Scratch scratch;
    Child server{scratch,
                 {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0", "640x480x24",
                  "-fbdir", "."}};
    std::string display;
    std::string drawn = "phong --size 640x480 --time 1 --set shadows.size=512 ";

    static bool eventually(const std::function<bool()>& holds) {
        for (const Stopwatch waited; waited.milliseconds() < 60'000;
             std::this_thread::sleep_for(std::chrono::milliseconds(50)))
            if (holds()) return true;
        return false;
    }

    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server.output_so_far().ends_with('\n'); })) << "Xvfb did not start";
        display = fmt::format("DISPLAY=:{}", trim(server.output_so_far()));
    }

    std::vector<std::string> command(const std::string& program, const std::string& arguments) const {
        std::vector<std::string> words = split(trim(arguments), ' ');
        words.insert(words.begin(), {display, program});
        return words;
    }

    void xdotool(const std::string& arguments) const {
        ASSERT_EQ(Child(scratch, command("xdotool", arguments)).wait().status, 0);
    }

    // Xvfb keeps its screen in an XWD file, whose pixels come last.
    Image screen() const {
        const std::string bytes = read_file(scratch / "Xvfb_screen0");
        Image image{screen_size, std::vector<glm::u8vec4>(area(screen_size))};
        std::memcpy(&image.pixels[0].x, &bytes[bytes.size() - 4 * area(screen_size)], 4 * area(screen_size));
        for (glm::u8vec4& pixel : image.pixels)
            std::swap(pixel.r, pixel.b);
        return image;
    }

    Image render(const std::string& options) const {
        EXPECT_EQ(run_lamina(scratch, "render -o headless.png " + drawn + options).status, 0);
        return load_image(scratch / "headless.png");
    }

    // Whether the screen comes to show the very same pixels, from column `left` on, above row `bottom`.
    bool comes_to_show(const Image& expected, int left, int bottom = screen_size.y) const {
        return eventually([&] {
            Image seen = screen();
            for (int y = 0; y < screen_size.y; ++y)
                std::copy_n(&expected.at(0, y), y < bottom ? left : screen_size.x, &seen.at(0, y));
            return psnr(seen, expected) == identical_db;
        });
    }
};

TEST_F(RealWindow, ObeysThePanelFollowsAResizeAndOutlivesABrokenShader) {
    const auto edit = [&](const std::string& color) {
        scratch.write("mine.frag",
                      "uniform sampler2D color; in vec2 uv; out vec4 c;\nvoid main() { c = texture(color, uv)." +
                          color + "; }");
    };
    edit("rgba");
    scratch.write("short.toml", "passes = ['shadows', 'gbuffer', 'deferred']");
    scratch.write("ring.toml", "objects = [{ shape = 'torus' }, { shape = 'plane', position = [0, -1, 0], scale = 9 "
                               "}]\ncameras = [{ eye = [-3, 4, 4], target = [-2, 0, 0] }]");
    drawn = "ring.toml --size 640x480 --set shadows.size=512 --pipeline short.toml --add mine.frag ";
    Child window(scratch, command(LAMINA_PROGRAM, "view " + drawn + "--size 320x200"));
    xdotool("search --sync --onlyvisible --name lamina windowsize 640 480");
    const Image first = render("");
    ASSERT_TRUE(comes_to_show(first, panel_width));
    ASSERT_TRUE(eventually([&] { return psnr(screen(), first) < 30; })); // the panel is there

    xdotool("mousemove 27 155 click 1 mousemove 500 100"); // the first pass's switch, clicked within one frame
    drawn += "--disable shadows ";
    ASSERT_FALSE(std::ranges::equal(render("").pixels, first.pixels));
    ASSERT_TRUE(comes_to_show(render(""), panel_width));

    edit("bgra");
    const Image edited = render("");
    ASSERT_TRUE(comes_to_show(edited, panel_width));

    std::this_thread::sleep_for(std::chrono::seconds(1)); // for the window to come to rest
    edit("bgra)");
    const auto is_alarm = [](glm::u8vec4 pixel) { return pixel.r == 255 && pixel.g == 128 && pixel.b == 115; };
    ASSERT_TRUE(
        eventually([&] { return std::ranges::count_if(screen().pixels, is_alarm) > 200; })); // the message's letters
    EXPECT_TRUE(comes_to_show(edited, panel_width, 300));

    edit("gbra");
    ASSERT_TRUE(comes_to_show(render(""), panel_width));
    xdotool("key Escape");
    const Outcome outcome = window.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("lamina: error: pass 'mine': [^\n]*/mine.frag:2: [^\n]*\n"));
}

TEST_F(RealWindow, EveryTabOpensAndTheKeysWork) {
    Child window(scratch, command(LAMINA_PROGRAM, "view --strict " + drawn));
    ASSERT_TRUE(comes_to_show(render(""), panel_width));
    for (const int x : {100, 162, 217, 268, 42}) {
        const Image before = screen();
        xdotool(fmt::format("mousemove {} 115 click 1 mousemove 600 470", x));
        EXPECT_TRUE(eventually([&] { return psnr(screen(), before) < 30; })) << x;
    }
    xdotool("key p key Tab");
    const Image deferred = render("--pipeline deferred");
    ASSERT_TRUE(comes_to_show(deferred, 0));
    xdotool("key F12");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "phong.png"); }));
    EXPECT_EQ(psnr(load_image(scratch / "phong.png"), deferred), identical_db);

    xdotool("keydown w");
    EXPECT_TRUE(eventually([&] { return psnr(screen(), deferred) < 18; }));
    xdotool("keyup w key Escape");
    const Outcome outcome = window.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(RealWindow, TakesTheDeviceAndTheProfile) {
    const std::string options = " --device 0 --profile gpu --frames 1";
    const Outcome outcome = run_lamina(scratch, "view -o window.png --no-vsync " + drawn + options, {display});
    if (outcome.err.find("this display gives the window") != std::string::npos) GTEST_SKIP() << outcome.err;
    EXPECT_EQ(outcome.err, "");
    EXPECT_FALSE(outcome.fell_back_to_software);
    EXPECT_EQ(psnr(load_image(scratch / "window.png"), render(options)), identical_db);
}

TEST_F(RealWindow, ShowsEveryDemoAsRenderDoesAndClosesAfterItsFrames) {
    for (const DemoType& demo : demo_types()) {
        SCOPED_TRACE(demo.name);
        // The window picks a quality for the showcase, and doesn't warm its history up.
        const std::string options = demo.name + (demo.name == showcase ? " --quality high --disable taa" : "") +
                                    " --strict --size 160x120 --fps 2 --frames ";
        EXPECT_EQ(run_lamina(scratch, "view -o window.png " + options + "3", {display}).status, 0);
        EXPECT_EQ(run_lamina(scratch, "render -o headless.png " + options + "2:3").status, 0);
        EXPECT_EQ(psnr(load_image(scratch / "window.png"), load_image(scratch / "headless.png")), identical_db);
    }
}

} // namespace
} // namespace lamina::test
