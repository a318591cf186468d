#include <lamina/app/demo_subject.hpp>
#include <lamina/app/scene_subject.hpp>
#include <lamina/app/settings_file.hpp>
#include <lamina/base/log.hpp>
#include <lamina/io/image_output.hpp>

namespace lamina {

std::function<std::unique_ptr<Subject>()> prepare_subject(const Options& options, Stale stale) {
    if (const DemoType* demo = self_drawing_demo(options)) {
        if (!options.show.empty()) throw UsageError("--show: '{}' draws by itself, and has no resources", demo->name);
        if (!options.added.empty()) throw UsageError("--add: '{}' draws by itself, and has no passes", demo->name);
        return [demo, options] { return std::make_unique<DemoSubject>(*demo, options); };
    }
    auto prepared = std::make_shared<PreparedScene>(prepare_scene(options, stale));
    return [prepared] { return std::make_unique<SceneSubject>(std::move(*prepared)); };
}

std::optional<double> time_of_frame(const Options& options, int frame) {
    return options.time || options.frames ? std::optional(options.time_of(frame)) : std::nullopt;
}

void enforce_strictness(const Options& options) {
    if (options.strict && log::problem_count() > 0) throw Error("--strict: stopping because of the messages above");
}

void check_picture_file(const std::string& file, const Options& options) {
    const std::string extension = extension_of(file);
    const bool jpeg = extension == ".jpg" || extension == ".jpeg";
    if (!jpeg && extension != ".png" && extension != ".exr")
        throw UsageError("{}: the output's name must end in .png, .jpg or .exr", file);
    if (jpeg && options.transparent)
        throw UsageError("{}: a JPEG has no alpha; --transparent needs .png or .exr", file);
    require_writable(file);
}

void save_frame(const gl::Texture& frame, const std::string& file, const Options& made_with) {
    if (extension_of(file) == ".exr")
        save_exr(file, read_float_image(frame), made_with.transparent);
    else
        save_image(file, read_image(frame), made_with.transparent, settings_text(made_with, file));
}

} // namespace lamina
