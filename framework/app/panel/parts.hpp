#pragma once

#include <lamina/app/workbench/workbench.hpp>

// The parts of the panel. All but the chooser need a scene.
namespace lamina::panel {

// Each pass with its switch, time, counts and parameters.
class PassList {
public:
    // Once a frame, also while the list is not shown.
    void record(Workbench& workbench);

    // True if the user asked for a comparison.
    bool show(Workbench& workbench);

private:
    struct Record {
        std::deque<float> ms;
        uint64_t triangles = 0;
        uint64_t fragments = 0;
        std::optional<double> gpu_ms; // its part of the last of those
        std::optional<double> by_difference;
    };

    bool show_pass(Workbench& workbench, Pipeline::Slot& slot);
    void show_cost(const Record& record) const;

    std::map<std::string, Record> records_;
    int frames_timed_ = 0;
    float longest_ms_ = 0;
};

void show_comparison(Workbench& workbench);
void show_wipe(Comparison& comparison); // over the picture

void show_benchmark(Workbench& workbench);
void show_inspector(Workbench& workbench);
void show_graph(const Renderer& renderer);
void show_camera(Workbench& workbench);

// A button that opens a list of files. Returns the one chosen.
class FileChooser {
public:
    std::optional<std::string> show();

private:
    void enter(const Path& folder);

    Path folder_;
    std::vector<std::string> names_; // those of folders end in a slash
    std::array<char, 4096> typed_{};
};

// The built-in ones, and the file in use.
std::vector<std::string> pipeline_choices(const Workbench& workbench);

} // namespace lamina::panel
