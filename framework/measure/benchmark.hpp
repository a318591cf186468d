#pragma once

#include <lamina/measure/frame_time.hpp>
#include <lamina/measure/results.hpp>
#include <lamina/measure/schedule.hpp>
#include <lamina/render/renderer.hpp>

#include <set>

namespace lamina {

struct BenchmarkScene {
    std::string name;
    Bounds bounds; // through which lamps are spread
    Shot shot;     // its size is not used
    std::function<Pipeline(const std::string&)> make_pipeline;
    std::function<Renderer(int overdraw)> make_renderer; // the pipelines draw with its siblings
};

// Fills in cells, one turn a call, so that a window can go on in between. The camera and all lights move a little
// each round, and the scene's lights are put back after each frame. Passes and the GPU are timed in frames of their
// own, so measuring them doesn't change the frame time.
class Benchmark {
public:
    // Each cell has its conditions, and the names of its pipelines.
    Benchmark(std::vector<BenchmarkScene> scenes, std::vector<BenchmarkCell> cells, Effort effort, bool keeps_pictures);

    bool is_done() const { return pending_.empty(); }
    void step();

    // Measures a finished cell again, in place of what it has.
    void repeat(size_t cell) { pending_.push_back(cell); }

    // The cells that are finished.
    const BenchmarkResult& result() const { return result_; }

    size_t cell_count() const { return planned_.size(); }
    size_t current_cell() const { return pending_.front(); }
    const Conditions& current_conditions() const { return planned_[current_cell()].at; }

private:
    struct Contestant {
        Pipeline pipeline;
        Renderer renderer;
        std::optional<std::set<std::string>> features; // known after a first, tiny frame
    };

    // A run while it is measured.
    struct Lane {
        size_t run;
        Contestant* contestant;
        Image picture;
        std::map<std::string, std::vector<StepCost>> pass_costs; // one for each profiled frame
    };

    struct Race {
        BenchmarkCell cell;
        std::vector<Light> lights;
        std::vector<Lane> lanes;
        Schedule schedule;
    };

    const BenchmarkScene& scene() const;
    bool is_staged_for(const Conditions& at) const;
    void stage();
    void find_features(Contestant& contestant);
    void switch_off_uneven_features();
    void start_race();
    void take_turn();
    void draw_turn(const Schedule::Turn& turn, Lane& lane);
    void finish_race();

    std::vector<BenchmarkScene> scenes_;
    std::vector<BenchmarkCell> planned_;
    Effort effort_;
    bool keeps_pictures_;
    std::deque<size_t> pending_;
    std::optional<FrameTimer> timer_;
    Conditions staged_for_;
    std::map<std::string, Contestant> contestants_;
    std::optional<Race> race_;
    BenchmarkResult result_;
};

} // namespace lamina
