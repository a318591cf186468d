#pragma once

#include <lamina/measure/results.hpp>

// What can be concluded from a benchmark's times, and no more.
namespace lamina {

// Whether the intervals of the two median costs lie apart, or `fast` is far ahead of a pipeline that was too slow to be
// timed.
bool is_clearly_faster(const BenchmarkRun& fast, const BenchmarkRun& slow);

// How one pipeline fares against another along a sweep.
struct Finding {
    std::string sentence;
    std::optional<double> crossover; // where `faster` takes the lead, and keeps it
    std::string faster;
    std::string slower;
};

// Cells that differ on one axis alone, in its order. They belong to a result.
struct Sweep {
    Axis axis;
    std::vector<const BenchmarkCell*> cells;
    std::vector<std::string> pipelines; // those that all cells have

    // "hall, light radius 3, 1280x720"
    std::string conditions() const;

    // Then those are compared, and not the frame times.
    bool has_gpu_times() const;

    // Null unless one is clearly faster than every other.
    const BenchmarkRun* winner_in(const BenchmarkCell& cell) const;

    // Each pipeline is set against the best of those before it.
    std::vector<Finding> findings() const;
};

// Every cell is in one or more.
std::vector<Sweep> sweeps_of(const BenchmarkResult& result);

// "Light count"
std::string title_of(Axis axis);

// "16 and 64 lights", "an overdraw of 2"
std::string with_unit(Axis axis, const std::string& values);

// "90 lights", to two digits.
std::string amount_text(Axis axis, double amount);

// One sentence for each run whose picture is not that of the others.
std::vector<std::string> unequal_pictures(const BenchmarkResult& result);

// What holds for the whole result: the pictures, the limiting processor, the features that were off, and skipped runs.
std::vector<std::string> remarks_on(const BenchmarkResult& result);

} // namespace lamina
