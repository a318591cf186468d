#include <lamina/app/commands.hpp>
#include <lamina/app/option_values.hpp>
#include <lamina/app/subject.hpp>
#include <lamina/base/log.hpp>
#include <lamina/platform/headless_context.hpp>

namespace lamina {
namespace {

std::string file_of(const Options& options, int frame) {
    return numbered(options.output, frame).value_or(options.output);
}

template <class Drawn>
void render_frames(Drawn& subject, const Options& options, FrameRange frames) {
    const auto draw = [&](int frame) { return &subject.draw(options.size(), options.time_of(frame), {}); };
    for (int frame = frames.first; frame < frames.end; ++frame) {
        log::progress("frame", static_cast<size_t>(frame - frames.first),
                      static_cast<size_t>(frames.end - frames.first));
        const gl::Texture* picture = draw(frame);
        // The first frame shows how many earlier ones the passes need. Those are drawn, and then it again.
        const int earlier = frame == frames.first ? subject.history_frames() : 0;
        for (int back = earlier; earlier > 0 && back >= 0; --back)
            picture = draw(frame - back);
        enforce_strictness(options);
        save_frame(*picture, file_of(options, frame));
    }
    log::progress("", 0, 0);
}

} // namespace

void render(const Options& options) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    if (frames.end - frames.first > 1 && !numbered(options.output, 0))
        throw UsageError("{}: several frames need a name with a place for the number, such as f_%04d.png",
                         options.output);
    check_picture_file(file_of(options, frames.first));
    const std::function<Subject()> finish = prepare_subject(options);

    const HeadlessContext context;
    Subject subject = finish();
    if (auto* scene = std::get_if<SceneSubject>(&subject))
        scene->shot.output.raw = extension_of(options.output) == ".exr";
    std::visit([&](auto& drawn) { render_frames(drawn, options, frames); }, subject);
}

} // namespace lamina
