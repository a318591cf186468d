#include <lamina/base/text.hpp>
#include <lamina/gl/program_cache.hpp>
#include <lamina/graph/glsl_outline.hpp>
#include <lamina/graph/shader_files.hpp>
#include <lamina/platform/folders.hpp>
#include <lamina/render/shaders.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lamina {
namespace {

constexpr size_t max_idle_programs = 128;

gl::ShaderFile file_of(const Hook& hook) {
    return hook.text.empty() ? shader_file(hook.file) : gl::ShaderFile{hook.file, hook.text};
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
    {HookPoint::background, "hooks/background", "RUN_BACKGROUND_HOOKS", "radiance, direction"},
});

// The made-up file that includes one site's hooks and defines the macro that calls them.
gl::ShaderFile hooks_file(const HookSite& site, const std::vector<Hook>& hooks) {
    std::string includes;
    std::string calls;
    for (const Hook& hook : hooks) {
        if (hook.point != site.point || hook.file.empty()) continue;
        const std::string function =
            hook.function.empty() ? as_identifier(Path(hook.file).stem().string()) : hook.function;
        includes += fmt::format("#include \"{}\"\n", hook.file);
        calls += fmt::format(" {}({});", function, site.arguments);
    }
    return {std::string(site.include), fmt::format("{}#define {}{}", includes, site.macro, calls)};
}

std::optional<gl::ShaderFile> find_include(const std::string& name, const std::string& from,
                                           const std::vector<Hook>& hooks) {
    for (const HookSite& site : hook_sites) {
        if (name == site.include) return hooks_file(site, hooks);
        for (const Hook& hook : hooks)
            if (from == site.include && hook.point == site.point && hook.file == name) return file_of(hook);
    }
    return included_file(name, from);
}

// A compiler's first error is often about a name that one of lamina's includes has. Drivers word and quote it
// differently.
std::string advice_for(const std::string& line) {
    const size_t open = line.find_first_of("`'\"", line.find(": "));
    if (open == std::string::npos) return "";
    const std::string name = line.substr(open + 1, line.find_first_of("'\"(", open + 1) - open - 1);
    const auto says = [&](const char* part) { return line.find(part) != std::string::npos; };
    const bool missing = says("undeclared") || says("undefined") || says("no function with name");
    if (missing && name == "uv") return "; declare `in vec2 uv;`";
    for (const std::string include :
         {"view.glsl", "math.glsl", "depth.glsl", "object.glsl", "mesh.glsl", "lighting.glsl"}) {
        if (!GlslOutline(shader_file("common/" + include)).declares(name)) continue;
        if (missing) return fmt::format("; add #include \"{}\"", include);
        if (says("redeclared") || says("redefined") || says("conflicts"))
            return fmt::format("; {} has it, so remove or rename yours", include);
    }
    return "";
}

// The later lines of a long log mostly follow from the first.
Error shortened(const Error& error) {
    constexpr size_t most_lines = 4;
    std::vector<std::string> lines = split(error.what(), '\n');
    lines.front() += advice_for(lines.front());
    if (lines.size() > most_lines) {
        lines[most_lines] = fmt::format("and {} more lines", lines.size() - most_lines);
        lines.resize(most_lines + 1);
    }
    return Error("{}", join(lines, "\n"));
}

void dump(const gl::ShaderSource& source, const Path& folder) {
    const std::string text = fmt::format("{}// made from: {}\n", source.text(), join(source.files(), " "));
    const std::string name = fmt::format("{}-{:016x}{}", Path(source.files().front()).stem().string(),
                                         std::hash<std::string>{}(text), extension_of(source.stage()));
    create_directories(folder);
    write_file(folder / name, text);
}

} // namespace

gl::ProgramSource program_source(const std::vector<std::string>& files, const gl::Defines& defines,
                                 const std::vector<Hook>& hooks, std::vector<std::string> outputs) {
    std::map<gl::ShaderStage, gl::ShaderFile> stages;
    for (const std::string& file : files)
        stages[gl::stage_of(file)] = shader_file(file);
    for (const Hook& hook : hooks) {
        if (hook.point != HookPoint::stage) continue;
        gl::ShaderFile& file = stages[gl::stage_of(hook.file)] = file_of(hook);
        // Steps test for equal depth, so all their programs must place a vertex alike.
        if (!hook.is_stage(gl::ShaderStage::fragment) && !hook.text.empty())
            file.preamble = "#pragma STDGL invariant(all)";
    }
    gl::ProgramSource source{.outputs = std::move(outputs)};
    const auto find = [&](const std::string& name, const std::string& from) { return find_include(name, from, hooks); };
    for (const auto& [stage, file] : stages)
        source.stages.emplace_back(stage, file, defines, find);
    return source;
}

gl::Program load_program(gl::ProgramSource source) try {
    const std::vector<gl::ShaderSource> stages = source.stages;
    const Path cache = cache_folder();
    gl::Program program = gl::cached_program(std::move(source), cache.empty() ? cache : cache / "programs");
    if (const char* folder = std::getenv("LAMINA_DUMP_SHADERS"))
        for (const gl::ShaderSource& stage : stages)
            dump(stage, folder);
    return program;
} catch (const Error& error) {
    throw shortened(error);
}

gl::Program load_program(const std::vector<std::string>& files, const gl::Defines& defines) {
    return load_program(program_source(files, defines));
}

std::shared_ptr<gl::Program> ProgramStore::get(gl::ProgramSource source, const std::string& pass) {
    std::string key = pass + "\n" + join(source.outputs);
    for (const gl::ShaderSource& stage : source.stages)
        key += stage.text();
    if (const auto found = programs_.find(key); found != programs_.end()) {
        found->second->unbind_all();
        return found->second;
    }
    const auto is_idle = [](const auto& entry) { return entry.second.use_count() == 1; };
    if (std::cmp_greater(std::ranges::count_if(programs_, is_idle), max_idle_programs))
        std::erase_if(programs_, is_idle);
    auto program = std::make_shared<gl::Program>(load_program(std::move(source)));
    return programs_[key] = std::move(program);
}

} // namespace lamina
