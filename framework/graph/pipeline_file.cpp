#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/io/settings.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr int deepest_base = 16;
const std::vector<std::string> keywords{"format", "base", "passes", "enable", "disable"}; // in the order applied

Pipeline load(std::string_view name_or_file, const Path& folder, int depth);

void apply(const Setting& setting, Pipeline& pipeline, const Path& folder, int depth) {
    const std::string text = join(setting.values, ",");
    if (setting.key == "format") return; // parse_settings has checked it
    if (setting.key == "base") {
        pipeline = load(text, folder, depth + 1);
    } else if (setting.key == "passes") {
        Pipeline base = std::exchange(pipeline, {});
        for (const std::string& pass : setting.values) {
            pipeline.append(pass_type(pass));
            if (Pipeline::Slot* inherited = base.find(pass)) pipeline.slots.back().pass = std::move(inherited->pass);
        }
    } else if (setting.key == "enable" || setting.key == "disable") {
        for (const std::string& pass : setting.values)
            setting.key == "enable" ? pipeline.enable(pass) : pipeline.disable(pass);
    } else if (setting.key.find('.') == std::string::npos) {
        throw unknown_name("key", setting.key, keywords);
    } else if (const std::string last = split(setting.key, '.').back(); std::ranges::count(keywords, last) > 0) {
        throw Error("'{}' belongs above the first [table]", last);
    } else {
        pipeline.set(setting.key, text);
    }
}

Pipeline parse(std::string_view text, const std::string& file, const Path& folder, int depth) {
    std::vector<Setting> settings = parse_settings(text, file);
    std::ranges::stable_sort(settings, {}, [](const Setting& s) { return std::ranges::find(keywords, s.key); });
    Pipeline pipeline;
    for (const Setting& setting : settings)
        at_place(setting.place, [&] { apply(setting, pipeline, folder, depth); });
    const auto has = [&](const char* key) { return std::ranges::count(settings, key, &Setting::key) > 0; };
    if (!has("base") && !has("passes"))
        throw Error("{}: a pipeline needs a list of `passes`, or a `base` such as \"deferred\"", file);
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

std::vector<std::string> builtin_pipelines() {
    return builtin_names("assets/pipelines");
}

} // namespace lamina
