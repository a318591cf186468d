#pragma once

#include <lamina/app/workbench/comparison.hpp>
#include <lamina/app/workbench/inspector.hpp>
#include <lamina/app/workbench/loader.hpp>
#include <lamina/app/workbench/view_benchmark.hpp>
#include <lamina/platform/file_watch.hpp>

namespace lamina {

// All that the window does, without its widgets: it loads, reloads, keeps the time, and draws when there is a reason.
// Once a frame has been shown, no failure ends it: the last good picture stays, and error() says what went wrong.
class Workbench {
public:
    // `loader` has been started on the options, and `watch` was made before that.
    Workbench(const Options& options, Loader& loader, FileWatch& watch);

    // Whether update() has anything to do that the user didn't cause.
    bool has_work();

    // True if it drew.
    bool update(const Input& input, ivec2 size);
    void show(const gl::Framebuffer& screen) const;

    // These take effect in a later update.
    void take_file(const std::string& file); // a shader, a pipeline, a panorama, or any INPUT
    void choose_pipeline(const std::string& name);
    void choose_quality(const std::string& quality);
    void add_pass(const std::string& name);
    void step();

    // These say how they went in notice() or error().
    void save_picture(const std::string& file);
    void take_screenshot();
    void save_settings();
    void save_report(); // of `benchmark`
    void find_nan();
    void announce(std::string text);

    // Null until the first has loaded; the scene also for a demo that draws by itself.
    Subject* subject() const { return subject_.get(); }
    SceneSubject* scene() const { return dynamic_cast<SceneSubject*>(subject_.get()); }

    // What would draw the present picture.
    Options options() const;

    std::string title() const;
    std::string error() const;
    std::string notice() const; // for a few seconds
    const std::set<std::string>& pipelines_seen() const { return pipelines_seen_; }
    std::optional<double> time() const { return time_; }
    bool is_still() const { return is_still_; }
    bool has_plan() const { return has_plan_; }
    const FrameTime& frame_time() { return meter_.mean(); } // without the widgets and the wait for vsync
    Clock clock() const { return timer_.clock(); }
    int frames_drawn() const { return frames_drawn_; }
    int frames_timed() const { return frames_timed_; }
    void dismiss_error() { action_error_.clear(); }

    bool paused = false;
    bool measures = true; // the passes' times and counts
    bool keeps_drawing = false;
    bool flies = false; // a left drag looks around, and doesn't orbit
    double scale = 1;   // of the picture that is drawn, against the window
    Comparison comparison;
    Inspector inspector;
    ViewBenchmark benchmark;

private:
    // A frame is drawn again when either of these changes. The first may need other programs and textures.
    using Setup = std::tuple<ivec2, Adjustments, bool, bool, Inspector::Choice, Comparison::Against>;
    using Moment = std::tuple<std::optional<double>, dvec3, dvec3, double, double>;

    bool attempt(std::string& error, const std::function<void()>& action);
    void open(const std::string& input);
    void start_clock(const Options& options);
    void suit_the_driver();
    void follow_files();
    void take_loaded();
    void control(const Input& input, double seconds);
    int frames_to_settle() const;
    ivec2 drawn_size() const { return max(ivec2(round(dvec2(size_) * scale)), 1); }
    void draw(const Input& input);
    void measure(bool is_typical, const std::function<void()>& draw);
    void draw_scene(SceneSubject& scene);
    void keep(const gl::Texture& picture);
    void invalidate();
    std::string file_named(const std::string& extension) const;

    const Options launch_;
    Loader& loader_;
    FileWatch& watch_;
    FileWatch::Changes changes_;
    std::unique_ptr<Subject> subject_;
    std::optional<Options> rebuild_with_;
    std::set<std::string> pipelines_seen_;
    std::optional<gl::Texture> picture_; // the last good one
    ivec2 size_;
    std::optional<double> time_;

    Setup setup_;
    Moment moment_;
    int since_setup_ = 0; // frames drawn since it changed
    int since_change_ = 0;
    int frames_drawn_ = 0;
    int frames_timed_ = 0;
    bool is_still_ = false;
    bool has_plan_ = false;
    Stopwatch since_update_;
    Stopwatch since_drawing_;
    Stopwatch since_moving_;
    double elapsed_ = 0; // for Frame::elapsed
    FrameTimer timer_{choose_clock()};
    FrameMeter meter_{timer_.clock()};

    std::string scene_error_; // each lasts until the same thing succeeds
    std::string edit_error_;
    std::string draw_error_;
    std::string action_error_;
    std::string notice_;
    Stopwatch since_notice_;
};

} // namespace lamina
