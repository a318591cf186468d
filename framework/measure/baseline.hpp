#pragma once

#include <lamina/base/files.hpp>
#include <lamina/measure/results.hpp>

namespace lamina {

// An earlier result, from its JSON.
class Baseline {
public:
    // Throws unless the file holds a benchmark's result. `tolerance` is a share: 0.2 lets a frame take 20% longer.
    Baseline(const Path& file, double tolerance);

    const std::string& driver() const { return driver_; }

    // Why its times say nothing about that result's. Empty if they do.
    std::string why_unlike(const BenchmarkResult& result) const;

    // Whether it has timed any of the cell's pipelines under the cell's conditions.
    bool covers(const BenchmarkCell& cell) const;

    // A sentence for each run whose whole interval lies above the old one, by more than the tolerance.
    std::vector<std::string> regressions_in(const BenchmarkCell& cell) const;

    // Every run that both have, then and now.
    std::string as_text(const BenchmarkResult& result) const;

private:
    struct OldRun {
        Conditions at; // with no scene, it stands for any
        std::string pipeline;
        Estimate frame_ms; // the median
        std::optional<Estimate> gpu_ms;
    };

    const OldRun* find(const Conditions& at, const BenchmarkRun& run) const;
    bool is_slower(const BenchmarkRun& run, const OldRun& old) const;

    const char* verdict(const BenchmarkRun& run, const OldRun& old) const;
    static std::string change_text(const BenchmarkRun& run, const OldRun& old);

    std::string name_;
    double tolerance_;
    std::string driver_;
    std::string profile_; // empty if the file doesn't say
    std::vector<std::string> switched_off_;
    std::vector<OldRun> runs_;
};

} // namespace lamina
