// Prints the window's figures in docs/performance.md: what the open panel adds to the showcase's frame, and how long
// an edit takes to show. It needs a display.
#include <lamina/app/panel/panel.hpp>
#include <lamina/lamina.hpp>

#include <random>

namespace {

using namespace lamina;

constexpr int rounds = 5;
constexpr int frames_a_round = 16; // the panel's timing and counting repeat after so many
constexpr int warm_up_frames = 3;

struct OpenWindow {
    explicit OpenWindow(const Options& options) : workbench(options, loader, watch), panel(window, workbench, true) {
        loader.start({options});
        draw(warm_up_frames);
    }

    // Milliseconds for each.
    double draw(int frames) {
        const Stopwatch stopwatch;
        for (const int end = workbench.frames_drawn() + frames; workbench.frames_drawn() < end;)
            panel.show_frame();
        return stopwatch.milliseconds() / frames;
    }

    FileWatch watch;
    Loader loader;
    Window window{"lamina", Options().size()};
    Workbench workbench;
    Panel panel;
};

void time_the_panel() {
    OpenWindow open({.input = showcase});
    std::map<bool, std::vector<double>> ms;
    std::vector<double> added;
    for (int round = 0; round < rounds; ++round) {
        for (const bool shown : {false, true}) {
            open.panel.shown = shown;
            open.draw(warm_up_frames);
            ms[shown].push_back(open.draw(frames_a_round));
        }
        added.push_back(ms[true].back() / ms[false].back() - 1);
    }
    fmt::print("a frame: {:.0f} ms with the panel hidden, {:.0f} ms with it open; it adds {:.1f}%\n", median(ms[false]),
               median(ms[true]), 100 * median(added));
}

// Each edit is one that no cache has seen. The time runs until a frame with it has been handed to the screen.
void time_edits(const std::string& demo, const Path& file, const std::function<std::string(double)>& text) {
    std::random_device device;
    const auto edit = [&] { write_file(file, text(std::generate_canonical<double, 32>(device))); };
    edit();
    OpenWindow open({.input = demo, .added = {{file.string()}}});
    std::vector<double> ms;
    for (int round = 0; round < rounds; ++round) {
        const Pass* before = open.workbench.scene()->pipeline.find("edited")->pass.get();
        edit();
        const Stopwatch stopwatch;
        while (open.workbench.scene()->pipeline.find("edited")->pass.get() == before)
            open.panel.show_frame();
        ms.push_back(stopwatch.milliseconds());
        open.draw(warm_up_frames);
    }
    fmt::print("an edit of {} on {}: {:.0f} ms\n", file.filename().string(), demo, median(ms));
    remove(file);
}

} // namespace

int main() try {
    time_the_panel();
    const Path folder = std::filesystem::temp_directory_path() / fmt::format("lamina-{:08x}", std::random_device{}());
    create_directories(folder);
    for (const std::string& demo : {std::string("phong"), showcase}) {
        time_edits(demo, folder / "edited.frag", [](double number) {
            return fmt::format(
                "uniform sampler2D color; in vec2 uv; out vec4 c; void main() {{ c = texture(color, uv) * {:f}; }}",
                number);
        });
        time_edits(demo, folder / "edited.surface.glsl", [](double number) {
            return fmt::format("void on_surface(inout Surface s, Fragment f) {{ s.albedo *= {:f}; }}", number);
        });
    }
    remove(folder);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
