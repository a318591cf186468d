#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/base/text.hpp>

#include <cstring>
#include <thread>

namespace lamina::test {
namespace {

constexpr ivec2 screen_size(640, 480);
constexpr int panel_width = 310;
const std::string drawn = "phong --size 640x480 --time 1 --set shadows.size=512 ";

// The real window on an X server of the test's own, driven with real clicks and keys.
struct RealWindow : testing::Test {
    Scratch scratch;
    Child server{scratch,
                 {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0", "640x480x24",
                  "-fbdir", "."}};
    std::string display;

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

    // Whether the screen comes to show the very same pixels, from column `left` on.
    bool comes_to_show(const Image& expected, int left) const {
        return eventually([&] {
            Image seen = screen();
            for (int y = 0; y < screen_size.y; ++y)
                std::copy_n(&expected.at(0, y), left, &seen.at(0, y));
            return psnr(seen, expected) == identical_db;
        });
    }
};

TEST_F(RealWindow, ShowsWhatRenderDrawsAndObeysThePanelAndTheKeys) {
    scratch.write("short.toml", "passes = ['shadows', 'gbuffer', 'deferred']");
    Child window(scratch, command(LAMINA_PROGRAM, "view --strict --pipeline short.toml " + drawn));
    const Image first = render("--pipeline short.toml");
    ASSERT_TRUE(comes_to_show(first, panel_width));
    ASSERT_TRUE(eventually([&] { return psnr(screen(), first) < 30; })); // the panel is there

    xdotool("mousemove 27 110 click 1 mousemove 500 400"); // the first pass's switch, clicked within one frame
    ASSERT_TRUE(comes_to_show(render("--pipeline short.toml --disable shadows"), panel_width));

    xdotool("key p key Tab");
    const Image forward = render("--disable shadows --pipeline forward");
    ASSERT_TRUE(comes_to_show(forward, 0));

    xdotool("keydown w");
    EXPECT_TRUE(eventually([&] { return psnr(screen(), forward) < 18; }));
    xdotool("keyup w key Escape");
    const Outcome outcome = window.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(RealWindow, FillsItselfAfterAResize) {
    const Child window(scratch, command(LAMINA_PROGRAM, "view " + drawn + "--size 320x200"));
    xdotool("search --sync --onlyvisible --name lamina windowsize 640 480");
    EXPECT_TRUE(comes_to_show(render(""), panel_width));
}

TEST_F(RealWindow, ShowsEveryDemoAsRenderDoesAndClosesAfterItsFrames) {
    for (const DemoType& demo : demo_types()) {
        SCOPED_TRACE(demo.name);
        const std::string options = demo.name + " --strict --size 160x120 --fps 2 --frames ";
        EXPECT_EQ(run_lamina(scratch, "view -o window.png " + options + "3", {display}).status, 0);
        EXPECT_EQ(run_lamina(scratch, "render -o headless.png " + options + "2:3").status, 0);
        EXPECT_EQ(psnr(load_image(scratch / "window.png"), load_image(scratch / "headless.png")), identical_db);
    }
}

} // namespace
} // namespace lamina::test
