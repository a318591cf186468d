#include <lamina/base/text.hpp>
#include <lamina/graph/shader_files.hpp>
#include <lamina/graph/shader_pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Declaration = GlslOutline::Declaration;
using Names = std::map<std::string, std::string>;

struct HookFunction {
    HookPoint point;
    std::string arguments;
};

const std::map<std::string, HookFunction> hook_functions{
    {"on_vertex", {HookPoint::vertex, "inout Vertex vertex"}},
    {"on_fragment", {HookPoint::fragment, "inout Fragment fragment"}},
    {"on_surface", {HookPoint::surface, "inout Surface surface, Fragment fragment"}},
    {"on_ambient", {HookPoint::ambient, "inout Ambient ambient, Surface surface"}},
    {"on_light", {HookPoint::light, "inout Arrival light, Surface surface"}},
    {"on_radiance", {HookPoint::radiance, "inout vec3 radiance, Surface surface"}},
    {"on_background", {HookPoint::background, "inout vec3 radiance, vec3 direction"}}};

// Without `inout` it would compile, and change nothing.
void check_signature(const Declaration& function) {
    const std::string& wanted = hook_functions.at(function.name).arguments;
    const std::vector<std::string> arguments = split(wanted, ',');
    const auto fits = [](const std::vector<std::string>& given, const std::string& argument) {
        const std::vector<std::string> words = split(argument, ' ');
        return std::all_of(words.begin(), words.end() - 1,
                           [&](const std::string& word) { return std::ranges::count(given, word) > 0; });
    };
    if (!std::ranges::equal(function.arguments, arguments, fits))
        throw Error("{}: declare it as `void {}({})`", function.place, function.name, wanted);
}

// The files as hooks. All hooks of a step share one program, so what these declare gets the pass's name in front.
struct Hooks {
    Names renamed;
    std::vector<Hook> list;
    gl::Defines defines;
    bool move_vertices = false;
};

Names prefixed_names(const std::string& prefix, const ShaderInterface& interface) {
    const GlslOutline view(shader_file("common/view.glsl"));
    Names names;
    for (const GlslOutline& file : interface.files) {
        const bool whole_stage = !is_surface_file(file.file().name);
        for (const Declaration& declaration : file.declarations()) {
            const std::string& name = declaration.name;
            const bool input =
                std::ranges::count(interface.inputs, name, [](const auto& one) { return one.read.alias; }) > 0;
            const bool knob = std::ranges::count(interface.knobs, name, &ShaderInterface::Knob::name) > 0;
            const bool from_the_frame = declaration.is("uniform") && view.declares(name);
            if (input || knob || (!whole_stage && !from_the_frame)) names[name] = prefix + name;
            if (input) names["HAS_" + upper_case(name)] = "HAS_" + upper_case(prefix + name);
        }
    }
    return names;
}

// Each stage gets only the functions that it calls, since one for fragments may not compile for vertices.
void add_functions(Hooks& hooks, const GlslOutline& file) {
    std::set<std::string> found;
    std::set<std::string> declared_already; // by common/view.glsl
    std::vector<std::string> known;
    for (const auto& function : hook_functions)
        known.push_back(function.first);
    for (const Declaration& declaration : file.declarations()) {
        if (!hooks.renamed.contains(declaration.name)) declared_already.insert(declaration.name);
        if (declaration.kind != Declaration::Kind::function || !declaration.name.starts_with("on_")) continue;
        if (!hook_functions.contains(declaration.name))
            throw Error("{}: {}", declaration.place, unknown_name("hook", declaration.name, known).what());
        check_signature(declaration);
        found.insert(declaration.name);
    }
    if (found.empty())
        throw Error("{}: it hooks into nothing; define `void on_surface(inout Surface surface, Fragment fragment)`, or "
                    "another of {}",
                    file.file().name, join(known));
    std::set<std::string> for_fragments = found;
    hooks.move_vertices |= for_fragments.erase("on_vertex") > 0;
    for (const std::string& function : found) {
        std::set<std::string> removed =
            file.functions_beyond(for_fragments.contains(function) ? for_fragments : std::set{function});
        removed.insert(declared_already.begin(), declared_already.end());
        hooks.list.push_back({.point = hook_functions.at(function).point,
                              .file = file.file().name,
                              .function = hooks.renamed.at(function),
                              .text = file.rewritten(hooks.renamed, removed)});
    }
}

void add_stage(Hooks& hooks, const GlslOutline& file) {
    const std::string& name = file.file().name;
    const gl::ShaderStage stage = gl::stage_of(name);
    if (stage == gl::ShaderStage::compute) throw Error("{}: a material has no compute shader; give it to --add", name);
    if (std::ranges::any_of(hooks.list, [&](const Hook& hook) { return hook.is_stage(stage); }))
        throw Error("{}: the material has a shader of this stage already; list one of them", name);
    hooks.move_vertices |= stage != gl::ShaderStage::fragment;
    hooks.list.push_back({.point = HookPoint::stage, .file = name, .text = file.rewritten(hooks.renamed, {})});
}

Hooks hooks_of(const std::string& pass, const ShaderInterface& interface) {
    Hooks hooks{prefixed_names(as_identifier(pass) + "_", interface)};
    for (const GlslOutline& file : interface.files)
        (is_surface_file(file.file().name) ? add_functions : add_stage)(hooks, file);
    if (interface.mentions("emission")) hooks.defines["SURFACE_EMISSION"] = 1;
    if (interface.mentions("specular") || interface.mentions("occlusion")) hooks.defines["SURFACE_SPECULAR"] = 1;
    if (interface.mentions("discard") || interface.mentions("gl_FragDepth")) hooks.defines["SURFACE_DISCARDS"] = 1;
    return hooks;
}

class MeshPass : public ShaderPass {
public:
    MeshPass(const std::string& pass, const Interface& of_interface, Hooks hooks, std::string variant)
        : ShaderPass(pass, of_interface), hooks_(std::move(hooks)), variant_(std::move(variant)) {}

    void record(Graph& graph) override {
        upload_pictures(graph, false);
        for (bool first = true; const Hook& hook : hooks_.list) {
            Step& step = graph.hook(hook.point, hook.file, variant_);
            step.layout.hooks.front().function = hook.function;
            step.layout.hooks.front().text = hook.text;
            step.layout.defines.insert(hooks_.defines.begin(), hooks_.defines.end());
            if (std::exchange(first, false) && hooks_.move_vertices)
                step.reach = interface->reach.value_or(std::numeric_limits<float>::infinity());
            for (const ShaderInterface::Input& input : interface->inputs)
                read(step, input, in_glsl(input.read.alias));
            for (const Parameter* parameter : parameters())
                step.set(in_glsl(parameter->name), parameter->uniform(graph.frame.scene_size()));
        }
    }

private:
    // What an include declares keeps its name.
    std::string in_glsl(const std::string& declared) const {
        return hooks_.renamed.contains(declared) ? hooks_.renamed.at(declared) : declared;
    }

    Hooks hooks_;
    std::string variant_;
};

} // namespace

PassType mesh_shader_pass(const std::vector<std::string>& files, const std::string& variant) {
    return ShaderPass::type_of(files, true, [&](const std::string& name, const ShaderPass::Interface& interface) {
        return [=, hooks = hooks_of(name + (variant.empty() ? "" : variant.substr(variant.rfind('_'))), *interface)] {
            return std::make_unique<MeshPass>(name, interface, hooks, variant);
        };
    });
}

} // namespace lamina
