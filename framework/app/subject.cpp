#include <lamina/app/option_values.hpp>
#include <lamina/app/subject.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/image_output.hpp>

#include <algorithm>

namespace lamina {
namespace {

void note_what_has_no_effect(Pipeline& pipeline, const Scene& scene, const Options& options) {
    for (const std::string& setting : options.settings) {
        const std::string pass = split(plain_name(setting), '.').front();
        const auto names_it = [&](const auto& change) { return plain_name(change.first) == pass; };
        if (!pipeline.find(pass)->enabled && std::ranges::none_of(options.switches, names_it))
            log::note("--set {} does nothing while '{}' is not on in the pipeline '{}'", setting, pass, pipeline.name);
    }
    const auto glows = [](const Material& material) {
        return material.shading == Shading::unlit || material.emission != vec3(0);
    };
    if (options.show.empty() && scene.lights.empty() && scene.mean_environment() == vec3(0) &&
        std::ranges::none_of(scene.materials, glows))
        log::note("nothing lights this scene: try --lights or another --env");
}

} // namespace

SceneSubject::SceneSubject(StagedScene staged, Pipeline first_pipeline, const Camera& camera, const Options& options)
    : renderer(std::move(staged.scene)), pipeline(std::move(first_pipeline)),
      controls(std::move(staged.controls)), shot{.camera = camera,
                                                 .output = {.resource = options.show},
                                                 .checked = options.strict},
      make_pipeline_([own = StagedScene{.settings = staged.settings, .switches = staged.switches},
                      options](const std::string& name) { return make_pipeline(name, own, options); }) {
    if (std::ranges::count(pipeline_choices, pipeline.name) == 0) pipeline_choices.push_back(pipeline.name);
}

const gl::Texture& SceneSubject::draw(ivec2 size, double time, const Input& /*input*/) {
    shot.size = size;
    shot.time = time;
    return renderer.draw(pipeline, shot);
}

void SceneSubject::change_pipeline(const std::string& name) {
    Pipeline untouched = make_pipeline_(pipeline.name);
    Pipeline next = make_pipeline_(name);
    for (const Pipeline::Slot& slot : pipeline.slots) {
        const Pipeline::Slot* before = untouched.find(slot.name);
        Pipeline::Slot* after = next.find(slot.name);
        if (before == nullptr || after == nullptr) continue;
        if (slot.enabled != before->enabled) after->enabled = slot.enabled;
        for (const Parameter* parameter : slot.pass->parameters())
            if (parameter->raw != before->pass->parameter(parameter->name).raw)
                after->pass->parameter(parameter->name).raw = parameter->raw;
    }
    pipeline = std::move(next);
}

DemoSubject::Target::Target(ivec2 size)
    : color({Format::RGBA8, size}), depth({Format::Depth32F, size}), framebuffer({&color}, &depth) {}

DemoSubject::DemoSubject(const DemoType& type, const Options& options) : demo(type.make()) {
    for (const std::string& setting : options.settings) {
        at_place<UsageError>("--set", [&] {
            const auto [key, value] = parse_assignment(setting);
            const size_t dot = key.find('.');
            if (trim(key.substr(0, dot)) != type.name) throw Error("this demo's settings are {}.NAME=VALUE", type.name);
            demo->parameter(key.substr(dot + 1)).parse(value);
        });
    }
}

const gl::Texture& DemoSubject::draw(ivec2 size, double time, const Input& input) {
    if (!target_ || target_->framebuffer.size() != size) target_.emplace(size);
    target_->framebuffer.bind();
    demo->draw({target_->framebuffer, time, input});
    return target_->color;
}

std::function<Subject()> prepare_subject(const Options& options) {
    if (const DemoType* demo = self_drawing_demo(options)) {
        if (!options.show.empty()) throw UsageError("--show: '{}' draws by itself, and has no resources", demo->name);
        return [demo, options] { return Subject(std::in_place_type<DemoSubject>, *demo, options); };
    }
    make_pipeline(options.pipelines.empty() ? "deferred" : options.pipelines.front(), {},
                  options); // before a long load
    auto staged = std::make_shared<StagedScene>(stage_input(options));
    add_lamps(staged->scene, options);
    return [staged, options, camera = choose_camera(staged->scene, options)] {
        const std::string& name = options.pipelines.empty() ? staged->pipeline : options.pipelines.front();
        Pipeline pipeline = make_pipeline(name, *staged, options);
        note_what_has_no_effect(pipeline, staged->scene, options);
        pipeline.prepare(staged->scene);
        return Subject(std::in_place_type<SceneSubject>, std::move(*staged), std::move(pipeline), camera, options);
    };
}

void enforce_strictness(const Options& options) {
    if (options.strict && log::problem_count() > 0) throw Error("--strict: stopping because of the messages above");
}

void check_picture_file(const std::string& file) {
    const std::string extension = extension_of(file);
    if (extension != ".png" && extension != ".jpg" && extension != ".jpeg" && extension != ".exr")
        throw UsageError("{}: the output's name must end in .png, .jpg or .exr", file);
    require_writable(file);
}

void save_frame(const gl::Texture& frame, const std::string& file) {
    if (extension_of(file) == ".exr")
        save_exr(file, read_float_image(frame));
    else
        save_image(file, read_image(frame));
}

} // namespace lamina
