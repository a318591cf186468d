#pragma once

#include <lamina/measure/statistics.hpp>

#include <array>
#include <optional>

// What a benchmark measures, as plain data.
namespace lamina {

enum class Axis { lights, radius, size, overdraw, msaa };

inline constexpr std::array all_axes{Axis::lights, Axis::radius, Axis::size, Axis::overdraw, Axis::msaa};

// As `--sweep` takes it.
std::string name_of(Axis axis);

// All that is the same for the pipelines of one cell.
struct Conditions {
    std::string scene;
    size_t lights = 0; // added to the scene's own
    double radius = 0; // of those; 0 suits it to the scene
    ivec2 size{1280, 720};
    int overdraw = 1; // above 1, the scene is behind one screen fewer than that
    int msaa = 1;

    bool operator==(const Conditions&) const = default;

    // A size counts in pixels.
    double along(Axis axis) const;

    // With the value that `other` has on one axis.
    Conditions with(Axis axis, const Conditions& other) const;

    // "1,024", "1280x720"
    std::string value_text(Axis axis) const;

    // "hall, 256 added lights, 1280x720", without what is at its default.
    std::string text(std::optional<Axis> left_out = {}) const;
};

enum class Skip { no, over_budget, no_multisampling };

// Pictures with a lower PSNR are not the same.
inline constexpr double same_picture_db = 40;

struct PassTime {
    std::string pass;
    double ms; // on the CPU and the GPU together
    double cpu_ms = 0;
    double gpu_ms = 0;
};

enum class Processor { cpu, gpu };

// One pipeline in one cell. See frame_time.hpp for its three times.
struct BenchmarkRun {
    std::string pipeline;
    std::vector<double> frame_ms;
    std::vector<double> cpu_ms;
    std::vector<double> gpu_ms; // empty without timer queries
    Processor limited_by = Processor::cpu;
    std::vector<PassTime> passes_ms; // medians, in the pipeline's order
    double psnr_db = identical_db;   // against the picture of the cell's first timed run
    size_t target_bytes = 0;
    Skip skip = Skip::no;
    double expected_ms = 0; // for a frame of one that is over the budget
    std::string picture;    // small JPEGs, if they were asked for
    std::string heat_map;

    bool is_timed() const { return skip == Skip::no; }
    bool differs() const { return psnr_db < same_picture_db; }
    Estimate median_ms() const { return estimate(frame_ms, 0.5); }
    Estimate p95_ms() const { return estimate(frame_ms, 0.95); }
    std::string why_skipped() const;

    // What the findings compare. Where the CPU limits the frames, frame_ms would hide what each pipeline costs the GPU.
    const std::vector<double>& cost_ms() const { return gpu_ms.empty() ? frame_ms : gpu_ms; }
    Estimate median_cost_ms() const { return estimate(cost_ms(), 0.5); }
};

// Which of the two a timed run's frames wait for, on a driver that has a GPU.
Processor slower_processor(const BenchmarkRun& run);

struct BenchmarkCell {
    Conditions at;
    std::vector<BenchmarkRun> runs;
    size_t all_lamps = 0;

    const BenchmarkRun* find(const std::string& pipeline) const;

    bool has_gpu_times() const;

    // Whose picture the others are compared with. Null if all were skipped.
    const BenchmarkRun* reference() const;
};

struct BenchmarkResult {
    std::string driver;
    std::string clock;
    std::vector<std::string> switched_off; // features that not all pipelines have
    std::vector<BenchmarkCell> cells;
    std::string profile;
};

// "1,024"
std::string with_commas(size_t number);

// Three or four digits, with no unit: "0.412", "41.2", "4120".
std::string ms_text(double ms);

double to_two_digits(double value);

} // namespace lamina
