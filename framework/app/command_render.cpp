#include <lamina/app/commands.hpp>
#include <lamina/app/option_values.hpp>
#include <lamina/app/scene_subject.hpp>
#include <lamina/base/log.hpp>
#include <lamina/platform/headless_context.hpp>

namespace lamina {

void render(const Options& options) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    if (frames.end - frames.first > 1 && !numbered(options.output, 0))
        throw UsageError("{}: several frames need a name with a place for the number, such as f_%04d.png",
                         options.output);
    const auto file_of = [&](int frame) { return numbered(options.output, frame).value_or(options.output); };
    check_picture_file(file_of(frames.first), options);
    const auto finish = prepare_subject(options);

    const HeadlessContext context;
    const std::unique_ptr<Subject> subject = finish();
    if (auto* scene = dynamic_cast<SceneSubject*>(subject.get()))
        scene->shot.output.raw = extension_of(options.output) == ".exr";
    for (int frame = frames.first; frame < frames.end; ++frame) {
        log::progress("frame", static_cast<size_t>(frame - frames.first),
                      static_cast<size_t>(frames.end - frames.first));
        const std::optional<double> time = time_of_frame(options, frame);
        const gl::Texture& picture = subject->draw_finished(options.size(), time, frame > frames.first);
        enforce_strictness(options);
        save_frame(picture, file_of(frame), subject->options(options.size(), time));
    }
    log::progress("", 0, 0);
}

} // namespace lamina
