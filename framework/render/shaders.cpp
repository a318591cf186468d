#include <lamina/base/text.hpp>
#include <lamina/gl/program_cache.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/platform/folders.hpp>
#include <lamina/render/shaders.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lamina {
namespace {

const Path builtin_folder = "shaders";

std::optional<gl::ShaderFile> builtin_shader(const Path& path) {
    const std::string name = path.lexically_normal().generic_string();
    const std::optional<std::string> text = builtin_file(name);
    return text ? std::optional(gl::ShaderFile{name, *text}) : std::nullopt;
}

// Names users' files by their full path, which tells them from the built-in ones.
gl::ShaderFile user_shader(const Path& path) {
    return {std::filesystem::absolute(path).lexically_normal().string(), read_text(path)};
}

gl::ShaderFile shader(const std::string& name) {
    const std::optional<gl::ShaderFile> builtin =
        Path(name).is_absolute() ? std::nullopt : builtin_shader(builtin_folder / name);
    return builtin ? *builtin : user_shader(name);
}

struct HookSite {
    HookPoint point;
    std::string_view include;
    std::string_view macro;
    std::string_view arguments;
};

constexpr auto hook_sites = std::to_array<HookSite>({
    {HookPoint::vertex, "hooks/vertex", "RUN_VERTEX_HOOKS", "vertex"},
    {HookPoint::fragment, "hooks/fragment", "RUN_FRAGMENT_HOOKS", "fragment"},
    {HookPoint::surface, "hooks/surface", "RUN_SURFACE_HOOKS", "surface, fragment"},
    {HookPoint::ambient, "hooks/ambient", "RUN_AMBIENT_HOOKS", "ambient, surface"},
    {HookPoint::light, "hooks/light", "RUN_LIGHT_HOOKS", "light, surface"},
    {HookPoint::radiance, "hooks/radiance", "RUN_RADIANCE_HOOKS", "radiance, surface"},
});

// The made-up file that includes one site's hooks and defines the macro that calls them.
gl::ShaderFile hooks_file(const HookSite& site, const std::vector<Hook>& hooks) {
    std::string includes;
    std::string calls;
    for (const Hook& hook : hooks) {
        if (hook.point != site.point || hook.file.empty()) continue;
        std::string function = Path(hook.file).stem().string();
        std::ranges::replace_if(
            function, [](char letter) { return letter == '.' || letter == '-'; }, '_');
        includes += fmt::format("#include \"{}\"\n", hook.file);
        calls += fmt::format(" {}({});", function, site.arguments);
    }
    return {std::string(site.include), fmt::format("{}#define {}{}", includes, site.macro, calls)};
}

std::optional<gl::ShaderFile> find_include(const std::string& name, const std::string& from,
                                           const std::vector<Hook>& hooks) {
    for (const HookSite& site : hook_sites) {
        if (name == site.include) return hooks_file(site, hooks);
        if (from == site.include) return shader(name);
    }
    const Path beside = Path(from).parent_path() / name;
    if (beside.is_absolute() && exists(beside)) return user_shader(beside);
    for (const Path& path : {beside, builtin_folder / name, builtin_folder / "common" / name})
        if (std::optional<gl::ShaderFile> file = builtin_shader(path)) return file;
    return std::nullopt;
}

void dump(const gl::ShaderSource& source, const Path& folder) {
    const std::string text = fmt::format("{}// made from: {}\n", source.text(), join(source.files(), " "));
    const std::string name = fmt::format("{}-{:016x}{}", Path(source.files().front()).stem().string(),
                                         std::hash<std::string>{}(text), extension_of(source.stage()));
    create_directories(folder);
    write_file(folder / name, text);
}

} // namespace

gl::Program load_program(const std::vector<std::string>& files, const gl::Defines& defines,
                         const std::vector<Hook>& hooks, std::vector<std::string> outputs) {
    gl::ProgramSource source{.outputs = std::move(outputs)};
    const auto find = [&](const std::string& name, const std::string& from) { return find_include(name, from, hooks); };
    for (const std::string& file : files)
        source.stages.emplace_back(gl::stage_of(file), shader(file), defines, find);
    for (const Hook& hook : hooks)
        if (hook.point == HookPoint::stage)
            source.stages.emplace_back(gl::stage_of(hook.file), shader(hook.file), defines, find);
    std::ranges::stable_sort(source.stages, {}, &gl::ShaderSource::stage);
    const std::vector<gl::ShaderSource> stages = source.stages;
    const Path cache = cache_folder();
    gl::Program program = gl::cached_program(std::move(source), cache.empty() ? cache : cache / "programs");
    if (const char* folder = std::getenv("LAMINA_DUMP_SHADERS"))
        for (const gl::ShaderSource& stage : stages)
            dump(stage, folder);
    return program;
}

} // namespace lamina
