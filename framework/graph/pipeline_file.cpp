#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/graph/shader_pass.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/io/references.hpp>
#include <lamina/io/scene_file/values.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr int deepest_base = 16;
const std::vector<std::string> keywords{"format", "base", "passes", "add", "enable", "disable"}; // in the order applied

Pipeline load(std::string_view name_or_file, const Path& folder, int depth);

// A shader may well have a uniform called `base`.
bool has_parameter(Pipeline& pipeline, const std::string& key) {
    const std::vector<std::string> names = split(key, '.');
    const Pipeline::Slot* slot = pipeline.find(names.front());
    return slot != nullptr && std::ranges::count(slot->pass->parameters(), names.back(), &Parameter::name) > 0;
}

void append(Pipeline& pipeline, const std::string& pass, Pipeline& base, const Path& folder) {
    if (pass.find('.') != std::string::npos) {
        const std::string last = pipeline.slots.empty() || is_surface_file(pass) ? "" : pipeline.slots.back().name;
        const std::optional<Path> file = find_reference(folder.empty() ? "." : folder, std::string(trim(pass)));
        return pipeline.add({file.value_or(folder / trim(pass)).string(), last});
    }
    Pipeline::Slot* inherited = base.find(pass);
    if (inherited == nullptr || inherited->pass == nullptr) return pipeline.append(pass_type(pass));
    pipeline.slots.push_back({inherited->name, inherited->stage, inherited->description, std::move(inherited->pass)});
}

void apply(const Setting& setting, Pipeline& pipeline, const Path& folder, int depth) {
    const std::string text = join(setting.values, ",");
    if (setting.key == "format") return; // parse_settings has checked it
    if (setting.key == "base") {
        pipeline = load(text, folder, depth + 1);
    } else if (setting.key == "passes") {
        Pipeline base = std::exchange(pipeline, {});
        pipeline.presets = base.presets;
        pipeline.chapters = base.chapters;
        for (const std::string& pass : setting.values)
            append(pipeline, pass, base, folder);
    } else if (setting.key == "enable" || setting.key == "disable") {
        for (const std::string& pass : setting.values)
            setting.key == "enable" ? pipeline.enable(pass) : pipeline.disable(pass);
    } else if (setting.key.find('.') == std::string::npos) {
        throw unknown_name("key", setting.key, keywords);
    } else if (const std::string last = split(setting.key, '.').back();
               std::ranges::count(keywords, last) > 0 && !has_parameter(pipeline, setting.key)) {
        throw Error("'{}' belongs above the first [table]", last);
    } else {
        pipeline.set(setting.key, text);
    }
}

// Each is tried on a parameter, which then gets its value back.
void add_setting(const Setting& setting, Pipeline& pipeline, Pipeline::Preset& preset) {
    const std::vector<std::string> names = split(setting.key, '.');
    if (setting.key == "enable" || setting.key == "disable") {
        for (const std::string& pass : setting.values) {
            pipeline.require_known(pass);
            preset.switches.emplace_back(pass, setting.key == "enable");
        }
        return;
    }
    if (names.size() != 2) throw Error("'{}' is none of enable, disable and PASS.PARAMETER", setting.key);
    const Pipeline::Slot* slot = pipeline.find(names.front());
    const std::unique_ptr<Pass> lacking = slot != nullptr ? nullptr : pass_type(names.front()).make();
    Parameter& parameter = (slot != nullptr ? *slot->pass : *lacking).parameter(names.back());
    const vec4 before = parameter.raw;
    parameter.parse(join(setting.values, ","));
    parameter.raw = before;
    preset.settings.push_back(setting.key + "=" + join(setting.values, ","));
}

void read_presets(const Value& presets, Pipeline& pipeline) {
    for (const Value& table : scene_file::table_of(presets)) {
        if (std::ranges::count(qualities, table.key) == 0)
            throw Error("{}: {}", table.place, unknown_name("quality", table.key, qualities).what());
        scene_file::table_of(table);
        for (const Setting& setting : settings_of(table))
            at_place(setting.place, [&] { add_setting(setting, pipeline, pipeline.presets[table.key]); });
    }
}

void read_chapters(const Value& list, Pipeline& pipeline) {
    using namespace scene_file;
    pipeline.chapters.clear();
    for (const Value& table : list_of(list)) {
        Pipeline::Chapter& chapter = pipeline.chapters.emplace_back();
        const auto into_text = [](std::string& text) { return [&text](const Value& value) { text = text_of(value); }; };
        const auto into_names = [](std::vector<std::string>& names) {
            return [&names](const Value& items) {
                for (const Value& item : list_of(items))
                    names.push_back(plain_name(text_of(item)));
            };
        };
        read_table(table, {{"title", into_text(chapter.title)},
                           {"text", into_text(chapter.text)},
                           {"passes", into_names(chapter.passes)},
                           {"shows", into_names(chapter.shows)}});
        for (const std::string& pass : chapter.passes)
            blaming(table, [&] { pipeline.require_known(pass); });
    }
}

Pipeline parse(std::string_view text, const std::string& file, const Path& folder, int depth) {
    Value root = parse_toml(text, file);
    std::vector<AddedShader> added;
    for (Value& value : root.items) {
        if (value.key != "add") continue;
        added = added_shaders(value, folder);
        value = {value.key, value.place}; // its tables are no settings
    }
    const Value whole = root;
    std::erase_if(root.items, [](const Value& value) { return value.key == "quality" || value.key == "chapters"; });
    std::vector<Setting> settings = settings_of(root);
    std::ranges::stable_sort(settings, {}, [](const Setting& s) { return std::ranges::find(keywords, s.key); });
    Pipeline pipeline;
    for (const Setting& setting : settings) {
        at_place(setting.place, [&] {
            if (setting.key != "add") return apply(setting, pipeline, folder, depth);
            for (const AddedShader& shader : added)
                pipeline.add(shader);
        });
    }
    const auto has = [&](const char* key) { return std::ranges::count(settings, key, &Setting::key) > 0; };
    if (!has("base") && !has("passes"))
        throw Error("{}: a pipeline needs a list of `passes`, or a `base` such as \"deferred\"", file);
    if (const Value* presets = whole.find("quality")) read_presets(*presets, pipeline);
    if (const Value* chapters = whole.find("chapters")) read_chapters(*chapters, pipeline);
    return pipeline;
}

Pipeline load(std::string_view name_or_file, const Path& folder, int depth) {
    if (depth > deepest_base) throw Error("the pipelines build on each other in a circle");
    const std::string name = plain_name(name_or_file);
    const Path file = folder / trim(name_or_file);
    const std::vector<std::string> builtins = builtin_pipelines();
    Pipeline pipeline;
    if (std::ranges::count(builtins, name) > 0) {
        const std::string path = fmt::format("assets/pipelines/{}.toml", name);
        pipeline = parse(*builtin_file(path), path, {}, depth);
        pipeline.name = name;
    } else if (name.find_first_of("./") != std::string::npos || is_regular_file(file)) {
        pipeline = parse(read_text(file), file.string(), file.parent_path(), depth);
        pipeline.name = trim(name_or_file);
    } else {
        throw unknown_name("pipeline", trim(name_or_file), builtins);
    }
    return pipeline;
}

} // namespace

Pipeline load_pipeline(std::string_view name_or_file) {
    return load(name_or_file, {}, 0);
}

std::vector<AddedShader> added_shaders(const Value& list, const Path& folder) {
    using namespace scene_file;
    std::vector<AddedShader> shaders;
    for (const Value& item : list_of(list)) {
        AddedShader& shader = shaders.emplace_back();
        const Reader read_file = [&](const Value& name) { shader.file = absolute(file_of(name, folder)).string(); };
        if (item.kind == Value::Kind::table)
            read_table(item,
                       {{"file", read_file}, {"after", [&](const Value& pass) { shader.after = text_of(pass); }}});
        else
            read_file(item);
        if (shader.file.empty()) throw error_at(item, "it needs a `file`");
    }
    return shaders;
}

std::vector<std::string> builtin_pipelines() {
    return builtin_names("assets/pipelines");
}

} // namespace lamina
