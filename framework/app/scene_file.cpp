#include <lamina/app/scene_file.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/io/scene_file/billboards.hpp>
#include <lamina/io/scene_file/cameras.hpp>
#include <lamina/io/scene_file/lighting.hpp>
#include <lamina/io/scene_file/outdoors.hpp>

#include <algorithm>

namespace lamina {
namespace {

using namespace scene_file;

constexpr uintmax_t max_scene_file_bytes = 16 << 20;

// A built-in name, or a path that holds from any folder.
std::string pipeline_of(const Value& value, const Path& folder) {
    const bool is_file = text_of(value).find_first_of("./\\") != std::string::npos;
    const std::vector<std::string> names = builtin_pipelines();
    std::string name = is_file ? file_of(value, folder).string() : names[choice_of(value, names)];
    blaming(value, [&] { load_pipeline(name); });
    return name;
}

// The others try their keys on this, so that a mistake is found where its line is known.
Pipeline trial_pipeline(const StagedScene& staged, const Value* added) {
    Pipeline trial = load_pipeline(staged.pipeline);
    trial.add_shaders(staged.scene.shader_sets);
    for (const AddedShader& shader : staged.added)
        at_place(added->place, [&] { trial.add(shader); });
    return trial;
}

void add_switches(StagedScene& staged, Pipeline& trial, const Value& list, bool on) {
    for (const Value& item : list_of(list)) {
        const std::string name = plain_name(text_of(item));
        blaming(item, [&] { trial.enable(name); });
        if (std::ranges::count(staged.switches, std::pair(name, !on)) > 0)
            throw error_at(item, "'{}' is enabled as well", name);
        staged.switches.emplace_back(name, on);
    }
}

void add_settings(StagedScene& staged, Pipeline& trial, const Value& table) {
    table_of(table);
    for (const Setting& setting : settings_of(table)) {
        const std::string text = join(setting.values, ",");
        at_place(setting.place, [&] { trial.set(setting.key, text); });
        staged.settings.push_back(setting.key + "=" + text);
    }
}

void add_controls(StagedScene& staged, Pipeline& trial, const Value& list) {
    for (const Value& item : list_of(list)) {
        const std::vector<std::string> parts = split(plain_name(text_of(item)), '.');
        blaming(item, [&] {
            if (parts.size() > 2) throw Error("'{}' is neither PASS nor PASS.PARAMETER", item.text);
            trial.enable(parts.front());
            if (parts.size() == 2) trial.find(parts.front())->pass->parameter(parts.back());
        });
        staged.controls.push_back(join(parts, "."));
    }
}

// They come last, since they may name the passes of the materials' shaders.
void read_pipeline_keys(StagedScene& staged, const Value& root) {
    Pipeline trial = trial_pipeline(staged, root.find("add"));
    if (const Value* list = root.find("enable")) add_switches(staged, trial, *list, true);
    if (const Value* list = root.find("disable")) add_switches(staged, trial, *list, false);
    if (const Value* table = root.find("settings")) add_settings(staged, trial, *table);
    if (const Value* list = root.find("controls")) add_controls(staged, trial, *list);
}

// TOML puts a key into whichever table was opened last, which is easily overlooked.
void refuse_stray_keys(const Value& parent, int depth) {
    static const std::vector<std::string> keys{"format",  "description", "pipeline",    "enable",
                                               "disable", "controls",    "environment", "add"};
    for (const Value& value : parent.items) {
        if (depth > 0 && value.kind != Value::Kind::table && std::ranges::count(keys, value.key) > 0)
            throw Error("{}: '{}' belongs above the first [table]", value.place, value.key);
        if (value.kind == Value::Kind::table || std::ranges::count(keys, value.key) == 0)
            refuse_stray_keys(value, depth + 1);
    }
}

// Pipeline files have [ssao] at the top, but here some passes' names are taken.
void refuse_stray_settings(const Value& root) {
    const std::set<std::string> keys_of_the_scene{"environment", "billboards", "water",
                                                  "atmosphere",  "clouds",     "probe"};
    for (const PassType& type : pass_types()) {
        const Value* value = root.find(type.name);
        if (value != nullptr && !keys_of_the_scene.contains(type.name))
            throw Error("{}: the settings of a pass belong in [settings.{}]", value->place, type.name);
    }
}

SceneFile parse(std::string_view text, const Path& path) {
    const Value root = parse_toml(text, path.string());
    refuse_stray_keys(root, 0);
    refuse_stray_settings(root);
    const Path folder = path.parent_path();
    SceneFile file{.has_environment = root.find("environment") != nullptr};
    StagedScene& staged = file.staged;
    Scene& scene = staged.scene;
    Materials materials(scene, folder);
    Objects objects(scene, materials, folder);
    const auto add_objects = [&](const Value& list) {
        for (const Value& table : list_of(list))
            objects.add(table);
    };
    // What is quick to check comes before what is slow to load.
    read_table(root, {{"format"},
                      {"description", text_of},
                      {"pipeline", [&](const Value& value) { staged.pipeline = pipeline_of(value, folder); }},
                      {"add", [&](const Value& list) { staged.added = added_shaders(list, folder); }},
                      {"enable"},
                      {"disable"},
                      {"settings"},
                      {"controls"},
                      {"water", [&](const Value& table) { scene.water = water_of(table); }},
                      {"atmosphere", [&](const Value& table) { scene.atmosphere = atmosphere_of(table); }},
                      {"clouds", [&](const Value& table) { scene.clouds = clouds_of(table); }},
                      {"probe", [&](const Value& point) { scene.probe = point_of(point); }},
                      {"cameras", [&](const Value& list) { scene.cameras = cameras_of(list); }},
                      {"lights", [&](const Value& list) { add_lights(scene, list); }},
                      {"materials", [&](const Value& table) { materials.define(table); }},
                      {"objects", add_objects},
                      {"billboards", [&](const Value& list) { add_billboards(scene, list, materials, objects); }},
                      {"environment", [&](const Value& value) { read_environment(scene, value, folder); }}});
    const bool has_skin =
        std::ranges::any_of(scene.materials, [](const Material& material) { return material.subsurface > 0; });
    const bool needs_the_game = scene.water || scene.atmosphere || scene.clouds || scene.probe || has_skin;
    if (needs_the_game && root.find("pipeline") == nullptr) staged.pipeline = "game";
    read_pipeline_keys(staged, root);
    if (scene.objects.empty() && !file.has_environment && !scene.atmosphere && !scene.water)
        throw Error("{}: there is nothing to see: a scene needs [[objects]], [[billboards]] or an environment",
                    path.string());
    at_place(path.string(), [&] { validate(scene); });
    return file;
}

// A file that is being edited must not take the other demos with it. Its own demo reports the mistake.
std::string description_of(const std::string& path) {
    try {
        const Value root = parse_toml(*builtin_file(path), path);
        return root.find("description") != nullptr ? text_of(*root.find("description")) : "";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace

SceneFile load_scene_file(const Path& path) {
    require_file(path);
    if (file_size(path) > max_scene_file_bytes)
        throw Error("{}: is larger than a scene file's limit of {} MiB", path.string(), max_scene_file_bytes >> 20);
    return parse(read_text(path), path);
}

std::vector<DemoType> builtin_scenes() {
    std::vector<DemoType> demos;
    for (const std::string& name : builtin_names("assets/scenes")) {
        const std::string path = fmt::format("assets/scenes/{}.toml", name);
        demos.push_back({name, description_of(path), {}, [path] { return parse(*builtin_file(path), path).staged; }});
    }
    return demos;
}

} // namespace lamina
