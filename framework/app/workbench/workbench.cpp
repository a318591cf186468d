#include <lamina/app/workbench/camera_controls.hpp>
#include <lamina/app/workbench/workbench.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>

namespace lamina {
namespace {

constexpr double longest_step = 0.5;   // seconds; a stall doesn't fling the camera away
constexpr int fenced_timing_every = 4; // frames, since fences slow the frames that they time
constexpr int counting_every = 16;     // frames; counting slows them more, so their times are not used
constexpr double easing_ms = 2500;     // after the last change, what is still easing into it jumps the rest
constexpr double notice_ms = 5000;

} // namespace

Workbench::Workbench(const Options& options, Loader& loader, FileWatch& watch)
    : launch_(options), loader_(loader), watch_(watch), size_(options.size()) {}

bool Workbench::attempt(std::string& error, const std::function<void()>& action) try {
    action();
    error.clear();
    return true;
} catch (const std::exception& thrown) {
    if (!picture_ || launch_.strict) throw;
    if (std::exchange(error, thrown.what()) != error) log::write(log::Level::error, error);
    return false;
}

bool Workbench::has_work() {
    if (!changes_) changes_ = watch_.poll();
    return !is_still_ || changes_ || rebuild_with_ || loader_.is_busy() || !notice().empty() || benchmark.is_running();
}

bool Workbench::update(const Input& input, ivec2 size) {
    const double ms = std::exchange(since_update_, {}).milliseconds();
    size_ = min(size, max_output_side);
    if (loader_.is_done()) take_loaded();
    if (!subject_) return false;
    for (const std::string& file : input.dropped)
        take_file(file);
    follow_files();
    control(input, std::min(ms / 1000, longest_step));
    if (benchmark.is_running()) attempt(action_error_, [&] { benchmark.advance(); });

    const Camera camera = scene() != nullptr ? scene()->shot.camera : Camera{};
    const bool moves = subject_->depends_on_time() && draw_error_.empty();
    const Setup setup{drawn_size(),    subject_->adjustments(), measures,
                      inspector.is_on, inspector.choice,        comparison.against};
    const Moment moment{moves ? time_ : std::nullopt, camera.eye, camera.target, camera.fov,
                        camera.orthographic_height};
    if (std::exchange(setup_, setup) != setup) {
        since_setup_ = since_change_ = 0;
        meter_.restart();
    }
    if (std::exchange(moment_, moment) != moment || (scene() == nullptr && input.any) || launch_.frames)
        since_change_ = 0;

    if (since_change_ == 0) since_moving_ = {};
    const bool is_easing = scene() != nullptr && has_plan_ && scene()->renderer.eases() && scene()->shot.elapsed > 0;
    elapsed_ = launch_.frames || since_moving_.milliseconds() > easing_ms
                   ? 0
                   : std::min(since_drawing_.milliseconds() / 1000, longest_step);

    is_still_ = since_change_ >= frames_to_settle() && !keeps_drawing && !is_easing;
    if (is_still_ || (since_change_ > 0 && input.any && !keeps_drawing)) return false; // settling waits for the user
    draw(input);
    return true;
}

void Workbench::take_loaded() {
    const Loader::Job job = loader_.job();
    attempt(job.is_reload ? scene_error_ : action_error_, [&] {
        std::unique_ptr<Subject> next = loader_.take()();
        // If this fails, the open one stays.
        if (!job.is_reload && picture_) next->draw(min(size_, trial_size), job.options.time, {});
        if (job.is_reload) next->rebuild(options()); // with what the user changed meanwhile
        comparison.forget();
        benchmark.stop();
        subject_ = std::move(next);
        if (scene() != nullptr) scene()->renderer.use_clock(clock());
        edit_error_.clear();
        invalidate();
        if (job.is_reload) return;
        scene_error_.clear();
        comparison.against = {};
        start_clock(job.options);
        suit_the_driver();
    });
}

void Workbench::start_clock(const Options& options) {
    paused = (options.time || options.reopened) && !options.frames;
    time_ = options.time;
}

void Workbench::follow_files() {
    if (!changes_) changes_ = watch_.poll();
    const FileWatch::Changes changes = std::exchange(changes_, {});
    const bool is_opening = loader_.is_busy() && !loader_.job().is_reload;
    if ((changes.read_elsewhere || (changes && !scene_error_.empty())) && !is_opening) loader_.start({options(), true});
    const bool asked = rebuild_with_.has_value();
    if (!asked && !changes.read_here) return;
    const Options changed = asked ? *std::exchange(rebuild_with_, std::nullopt) : options();
    if (!attempt(asked ? action_error_ : edit_error_, [&] { subject_->rebuild(changed); })) return;
    edit_error_.clear();
    action_error_.clear();
    comparison.forget();
    invalidate();
}

void Workbench::control(const Input& input, double seconds) {
    paused ^= input.pressed.contains(' ');
    if (launch_.frames && !(paused && time_))
        time_ = launch_.time_of(launch_.frames->first + frames_drawn_);
    else if (!paused)
        time_ = time_ && picture_ ? *time_ + seconds : time_.value_or(0);
    if (input.pressed.contains('.')) step();
    if (input.pressed.contains(key_f12)) take_screenshot();
    if (scene() == nullptr) return;
    if (input.pressed.contains('P')) choose_pipeline(scene()->pipeline.name == "forward" ? "deferred" : "forward");
    Input steering = input;
    if (flies) steering.right_drag += std::exchange(steering.left_drag, vec2(0));
    steer(scene()->shot.camera, steering, seconds, scene()->scene_size());
}

// After the last change, a still picture needs frames for its samples and its times.
int Workbench::frames_to_settle() const {
    if (scene() == nullptr || !has_plan_) return 1;
    const int samples = options().samples;
    return std::max({measures ? 4 : 1, comparison.is_on() ? Comparison::enough_frames + 4 : 1,
                     samples > 1 ? samples + 1 : 1, scene()->renderer.plan().history_frames + 1});
}

void Workbench::draw(const Input& input) {
    since_drawing_ = {};
    has_plan_ = attempt(draw_error_, [&] {
        if (scene() != nullptr) return draw_scene(*scene());
        measure(true, [&] { keep(subject_->draw(drawn_size(), time_, input)); });
    });
    ++frames_drawn_;
    ++since_setup_;
    ++since_change_;
}

// The first frame of a setup builds programs, so it is never typical.
void Workbench::measure(bool is_typical, const std::function<void()>& draw) {
    is_typical&& since_setup_ > 0 ? meter_.measure(draw) : draw();
}

void Workbench::draw_scene(SceneSubject& scene) {
    Shot& shot = scene.shot;
    const int samples = options().samples;
    shot.sample = samples > 1 && since_change_ > 0 ? Sample{(since_change_ - 1) % samples, samples} : Sample{};
    // The first frame of a setup builds programs, so the second is timed and the third counted.
    const int turn = since_change_ > 0 && since_change_ < since_setup_ ? since_change_ : since_setup_;
    const bool queries = clock() == Clock::gpu_query && !comparison.is_on();
    shot.counted = measures && turn % counting_every == 2;
    shot.timed = shot.counted || (measures && since_setup_ > 0 && (queries || turn % fenced_timing_every == 1));
    shot.elapsed = elapsed_;
    inspector.attach(shot);

    const gl::Texture* picture = nullptr;
    const auto draw_ours = [&] { measure(!shot.counted, [&] { picture = &scene.draw(drawn_size(), time_, {}); }); };
    const Comparison::CostOf cost_of = [&](const auto& draw) {
        return timer_.time(draw, frame_time().cpu_ms).cost_ms();
    };
    const bool races = comparison.is_on() && !shot.timed && !inspector.is_on;
    const std::optional<double> ms = races ? std::optional(cost_of(draw_ours)) : std::nullopt;
    if (!races) draw_ours();
    frames_timed_ += shot.timed ? 1 : 0;
    keep(*picture);

    if (!comparison.is_on()) return comparison.forget();
    if (!attempt(action_error_, [&] { comparison.draw(scene, *picture_, ms, cost_of); })) comparison.against = {};
}

void Workbench::keep(const gl::Texture& picture) {
    if (!picture_ || picture_->shape() != picture.shape()) picture_.emplace(picture.shape());
    gl::Framebuffer({&picture}).copy_to(gl::Framebuffer({&*picture_}));
}

void Workbench::invalidate() {
    setup_ = {};
    has_plan_ = false;
    draw_error_.clear();
    if (scene() == nullptr) return;
    pipelines_seen_.insert(scene()->pipeline.name);
    if (!scene()->is_prepared_for(scene()->pipeline) && !loader_.is_busy()) loader_.start({options(), true});
}

void Workbench::show(const gl::Framebuffer& screen) const {
    if (!picture_) return screen.clear_color({0.04f, 0.045f, 0.055f, 1});
    gl::Framebuffer({&*picture_}).copy_to(screen);
    comparison.show(screen);
}

Options Workbench::options() const {
    Options now = subject_->options(size_, subject_->depends_on_time() || !has_plan_ ? time_ : std::nullopt);
    now.frames.reset();
    return now;
}

std::string Workbench::title() const {
    return Path(subject_ ? options().input : launch_.input).filename().string();
}

std::string Workbench::error() const {
    std::vector<std::string> errors;
    for (const std::string& error : {scene_error_, edit_error_, draw_error_, action_error_})
        if (!error.empty() && std::ranges::count(errors, error) == 0) errors.push_back(error);
    return join(errors, "\n");
}

void Workbench::announce(std::string text) {
    notice_ = std::move(text);
    since_notice_ = {};
}

std::string Workbench::notice() const {
    if (loader_.is_busy())
        return fmt::format("Loading {} ... {}", Path(loader_.job().options.input).filename().string(),
                           log::progress_line());
    return since_notice_.milliseconds() < notice_ms ? notice_ : "";
}

} // namespace lamina
