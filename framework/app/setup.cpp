#include <lamina/app/option_values.hpp>
#include <lamina/app/scene_file.hpp>
#include <lamina/app/setup.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/io/model.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

StagedScene stage_model(const Options& options) {
    const Path path = options.input;
    if (!path.has_extension() && !path.has_parent_path() && !exists(path)) {
        std::vector<std::string> names;
        for (const DemoType& demo : demo_types())
            names.push_back(demo.name);
        throw Error("{}: no such file, and {}", options.input, unknown_name("demo", options.input, names).what());
    }
    SceneFile file =
        extension_of(path) == ".toml" ? load_scene_file(path) : SceneFile{{load_model(path, options.model)}};
    StagedScene staged = std::move(file.staged);
    if (file.has_environment) return staged;
    Scene& scene = staged.scene;
    const bool unlit = scene.lights.empty();
    scene.environment = vec3(unlit ? 1 : sky_fill / base_exposure(scene, bounds_of(scene)));
    if (!options.environment) scene.panorama = daylight_sky();
    if (unlit && !options.environment) scene.lights.push_back(daylight_sun());
    return staged;
}

Camera named_camera(const Scene& scene, const std::string& name) {
    const std::vector<std::string> names = camera_names(scene);
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, plain_name(name), plain_name);
    if (found == names.end()) throw UsageError("--camera: {}", unknown_name("camera", name, names).what());
    return scene.cameras[static_cast<size_t>(found - names.begin())];
}

void apply(const std::vector<std::pair<std::string, bool>>& switches, const std::vector<std::string>& settings,
           Pipeline& pipeline, Stale stale) {
    const auto attempt = [&](const char* option, const std::function<void()>& change) {
        try {
            at_place<UsageError>(option, change);
        } catch (const UsageError&) {
            if (stale == Stale::refuse) throw;
        }
    };
    for (const auto& [pass, on] : switches)
        attempt(on ? "--enable" : "--disable", [&] { on ? pipeline.enable(pass) : pipeline.disable(pass); });
    for (const std::string& setting : settings) {
        const auto [key, value] = parse_assignment(setting);
        attempt("--set", [&] { pipeline.set(key, value); });
    }
}

} // namespace

const DemoType* self_drawing_demo(const Options& options) {
    const DemoType* demo = find_demo(options.input);
    return demo != nullptr && demo->make ? demo : nullptr;
}

StagedScene stage_input(const Options& options) {
    const DemoType* demo = find_demo(options.input);
    if (demo != nullptr && !demo->stage)
        throw UsageError("'{}' draws by itself, and has no scene or pipeline", demo->name);
    StagedScene staged = demo != nullptr ? demo->stage() : stage_model(options);
    if (options.environment) set_environment(staged.scene, *options.environment);
    if (plain_name(options.environment.value_or("sky")) != "sky") staged.scene.atmosphere.reset();
    if (options.shading) convert_materials(staged.scene, *options.shading);
    return staged;
}

void add_lamps(Scene& scene, const Options& options) {
    if (!options.lights.empty()) scene.lights = with_scattered_lamps(scene, bounds_of(scene), options.lights.front());
}

std::vector<std::string> camera_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const Camera& camera : scene.cameras)
        names.push_back(camera.name.empty() ? std::to_string(names.size()) : camera.name);
    return names;
}

Camera choose_camera(const Scene& scene, const Options& options) {
    const Bounds bounds = bounds_of(scene);
    const double aspect = static_cast<double>(options.size().x) / options.size().y;
    const double default_fov = options.eye ? 60 : 35; // wide for being in a scene, narrow for looking at a model
    Camera camera = framing_camera(bounds, aspect, options.fov.value_or(default_fov));
    if (!scene.cameras.empty()) camera = scene.cameras.front();
    if (!options.camera.empty()) camera = named_camera(scene, options.camera);
    if (options.eye || options.target) // the file's planes and tilt were meant for its own view
        camera = {.eye = options.eye.value_or(camera.eye),
                  .target = options.target.value_or(camera.target),
                  .fov = camera.fov};
    if (options.fov) {
        camera.fov = *options.fov;
        camera.orthographic_height = 0;
    }
    camera.orthographic_height = options.orthographic_height.value_or(camera.orthographic_height);
    at_place<UsageError>("camera", [&] { validate(camera); });
    return camera;
}

Pipeline make_pipeline(const std::string& name, const StagedScene& staged, const Options& options, Stale stale) {
    const auto load = [&] { return load_pipeline(name); };
    Pipeline pipeline = Path(name).has_extension() ? load() : at_place<UsageError>("--pipeline", load);
    for (const PassType& type : pass_types())
        if (!type.built_in && pipeline.find(type.name) == nullptr) pipeline.insert(type).enabled = false;
    pipeline.add_shaders(staged.scene.shader_sets);
    for (const AddedShader& shader : staged.added)
        pipeline.add(shader);
    for (const AddedShader& shader : options.added) {
        if (!shader.after.empty()) at_place<UsageError>("--after", [&] { pipeline.require_known(shader.after); });
        pipeline.add(shader);
    }
    apply(staged.switches, staged.settings, pipeline, Stale::skip); // they may be for the scene's own pipeline
    if (const auto preset = pipeline.presets.find(options.quality); preset != pipeline.presets.end())
        apply(preset->second.switches, preset->second.settings, pipeline, Stale::skip);
    apply(options.switches, options.settings, pipeline, stale);
    return pipeline;
}

StagedScene without_assets(const StagedScene& staged) {
    return {{.shader_sets = staged.scene.shader_sets},
            staged.pipeline,
            staged.added,
            staged.settings,
            staged.switches,
            staged.controls};
}

void check_pipeline(const std::string& name, const Options& options) {
    const bool may_add_passes = extension_of(options.input) == ".toml" || find_demo(options.input) != nullptr;
    if (!may_add_passes) make_pipeline(name, {}, options);
}

} // namespace lamina
