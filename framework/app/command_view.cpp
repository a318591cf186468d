#include <lamina/app/camera_controls.hpp>
#include <lamina/app/commands.hpp>
#include <lamina/app/panel.hpp>
#include <lamina/platform/window.hpp>

namespace lamina {
namespace {

constexpr double longest_step = 0.5;   // seconds; a stall doesn't fling the camera away
constexpr int fenced_timing_every = 4; // frames, since fences slow the frames that they time

void control(SceneSubject& subject, const Input& input, double seconds, int frame, bool panel_shown) {
    steer(subject.shot.camera, input, seconds, subject.scene_size());
    if (input.pressed.contains('P'))
        subject.change_pipeline(subject.pipeline.name == "forward" ? "deferred" : "forward");
    // Not the first frame, which compiles shaders.
    subject.shot.timed =
        panel_shown && (subject.renderer.clock() == Clock::gpu_query || frame % fenced_timing_every == 1);
}

void control(DemoSubject& /*subject*/, const Input& /*input*/, double /*seconds*/, int /*frame*/,
             bool /*panel_shown*/) {}

// Once a frame has been shown, a failure is the user's last change, which they can undo: the panel says what it is.
template <class Drawn>
const gl::Texture* try_to_draw(Drawn& subject, ivec2 size, double time, const Input& input, bool forgiving,
                               std::string& error) try {
    error.clear();
    return &subject.draw(min(size, max_output_side), time, input);
} catch (const Error& thrown) {
    if (!forgiving) throw;
    error = thrown.what();
    return nullptr;
}

template <class Drawn>
void show_frames(Drawn& subject, Window& window, const Options& options) {
    const FrameRange frames = options.frames.value_or(FrameRange{0, std::numeric_limits<int>::max()});
    PanelStatus status{.title = Path(options.input).filename().string(), .paused = options.time && !options.frames};
    bool panel_shown = true;
    double time = options.time_of(frames.first);
    const gl::Texture* picture = nullptr;
    Stopwatch stopwatch;
    for (int frame = frames.first; frame < frames.end; ++frame) {
        const Input input = window.begin_frame();
        if (window.closed() || input.pressed.contains(key_escape)) break;
        panel_shown ^= input.pressed.contains(key_tab);
        status.paused ^= input.pressed.contains(' ');

        const double ms = std::exchange(stopwatch, {}).milliseconds();
        const double seconds = std::min(ms / 1000, longest_step);
        status.frame_ms =
            frame - frames.first <= 2 ? ms : glm::mix(status.frame_ms, ms, std::min(2 * seconds + 0.05, 1.0));
        if (frame > frames.first && !status.paused) time = options.frames ? options.time_of(frame) : time + seconds;
        control(subject, input, seconds, frame - frames.first, panel_shown);

        picture =
            try_to_draw(subject, window.size(), time, input, frame > frames.first && !options.strict, status.error);
        const gl::Framebuffer screen = gl::Framebuffer::window(window.size());
        if (picture != nullptr)
            gl::Framebuffer({picture}).copy_to(screen);
        else
            screen.clear_color({0, 0, 0, 1});
        if (panel_shown) show_panel(subject, status);
        window.end_frame();
        enforce_strictness(options);
    }
    if (options.output.empty()) return;
    if (picture == nullptr) throw Error("{}: there is no last frame to save", options.output);
    save_frame(*picture, options.output);
}

} // namespace

void view(const Options& options) {
    if (extension_of(options.output) == ".exr") throw UsageError("{}: only `render` writes EXR files", options.output);
    if (!options.output.empty()) check_picture_file(options.output);
    const std::function<Subject()> finish = prepare_subject(options);

    Window window("lamina - " + Path(options.input).filename().string(), options.size());
    style_panel();
    Subject subject = finish();
    std::visit([&](auto& drawn) { show_frames(drawn, window, options); }, subject);
}

} // namespace lamina
