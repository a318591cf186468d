#include <lamina/app/commands.hpp>
#include <lamina/app/option_values.hpp>
#include <lamina/app/scene_subject.hpp>
#include <lamina/app/settings_file.hpp>
#include <lamina/base/inputs.hpp>
#include <lamina/base/log.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/platform/headless_context.hpp>

#include <future>

namespace lamina {

namespace {

constexpr int most_checked_ahead = 100'000; // frames; the rest are checked as they are written

// A file appears only when it is whole. A PNG also says whether it is of this run.
bool is_finished(const std::string& file, const Options& made_with, std::filesystem::file_time_type last_edit) {
    if (!std::filesystem::exists(file) || std::filesystem::last_write_time(file) < last_edit) return false;
    if (extension_of(file) == ".png" &&
        at_place(file, [&] { return settings_in_png(read_file(file)); }) != settings_text(made_with, file))
        throw Error(
            "{}: it was made with other settings, so this run cannot be resumed; without --resume it is replaced",
            file);
    return true;
}

} // namespace

void render(const Options& options) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    if (frames.end - frames.first > 1 && !numbered(options.output, 0))
        throw UsageError("{}: several frames need a name with a place for the number, such as f_%04d.png",
                         options.output);
    const auto file_of = [&](int frame) { return numbered(options.output, frame).value_or(options.output); };
    check_picture_file(file_of(frames.first), options);
    auto prepared = std::async(std::launch::async, prepare_subject, options, Stale::refuse);
    const HeadlessContext context(options.driver(), options.device);
    const std::unique_ptr<Subject> subject = prepared.get()();
    for (int ahead = 0; ahead < std::min(frames.end - frames.first, most_checked_ahead); ++ahead)
        require_no_input(file_of(frames.first + ahead));
    if (auto* scene = dynamic_cast<SceneSubject*>(subject.get()))
        scene->shot.output.raw = extension_of(options.output) == ".exr";
    const auto last_edit = inputs_last_written();
    bool follows = false;
    for (int frame = frames.first; frame < frames.end; ++frame) {
        log::progress("frame", static_cast<size_t>(frame - frames.first),
                      static_cast<size_t>(frames.end - frames.first));
        const std::optional<double> time = time_of_frame(options, frame);
        if (options.resume && is_finished(file_of(frame), subject->options(options.size(), time), last_edit)) {
            follows = false;
            continue;
        }
        const gl::Texture& picture = subject->draw_finished(options.size(), time, std::exchange(follows, true));
        enforce_strictness(options);
        save_frame(picture, file_of(frame), subject->options(options.size(), time));
    }
    log::progress("", 0, 0);
}

} // namespace lamina
