#pragma once

#include <lamina/app/scene_subject.hpp>
#include <lamina/measure/plot.hpp>

namespace lamina {

class Benchmark;

// The sweep over the count of lights of `lamina bench`, on a subject's view, a little at a time.
class ViewBenchmark {
public:
    ViewBenchmark();
    ViewBenchmark(const ViewBenchmark&) = delete;
    ViewBenchmark& operator=(const ViewBenchmark&) = delete;
    ~ViewBenchmark();

    float budget = 5; // seconds for each count of lights

    // It keeps the view, the size and the settings as they are now. Stop it before the subject goes.
    void start(SceneSubject& subject, const std::string& name);
    void stop();
    bool is_running() const { return benchmark_ != nullptr; }

    // Draws one frame, or a few quick ones. If that throws, it has stopped.
    void advance();

    // "256 lights", and the share that is done.
    std::pair<std::string, float> progress() const;

    // Of the counts that are finished. They outlast stop().
    const BenchmarkResult& result() const { return result_; }
    const Plot& plot() const { return plot_; }
    const std::vector<std::string>& sentences() const { return sentences_; }

private:
    void sum_up();

    std::unique_ptr<Benchmark> benchmark_;
    BenchmarkResult result_;
    Plot plot_;
    std::vector<std::string> sentences_;
};

} // namespace lamina
