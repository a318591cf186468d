#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/step_program.hpp>

#include <algorithm>

namespace lamina {
namespace {

// A material's own fragment shader gives its colour and its holes. Steps that want anything else of it keep theirs,
// which learns nothing from earlier stages if those are the material's own too.
void settle_fragment_stage(std::vector<Hook>& hooks, gl::Defines& defines, bool lit, bool depth_only) {
    const auto is_fragment = [](const Hook& hook) { return hook.is_stage(gl::ShaderStage::fragment); };
    const auto own = std::ranges::find_if(hooks, is_fragment);
    if (own == hooks.end() || lit) return;
    if (depth_only) return defines.insert({{"SUN_COUNT", 0}, {"SHADOWED_LAMPS", 0}});
    const std::string pass = own->pass;
    std::erase_if(hooks, is_fragment);
    if (std::ranges::any_of(hooks,
                            [&](const Hook& hook) { return hook.point == HookPoint::stage && hook.pass == pass; }))
        defines["MESH_WITHOUT_VARYINGS"] = 1;
}

} // namespace

bool draws(const StepLayout& step) {
    const bool computes = !step.shaders.empty() && gl::stage_of(step.shaders.back()) == gl::ShaderStage::compute;
    return step.kind != StepKind::cpu && !computes;
}

bool is_color_target(const Plan& plan, const Plan::Target& target) {
    const Plan::Resource& resource = plan.resources[target.resource];
    return resource.kind == ResourceKind::texture && !target.stored &&
           info(resource.shape.format).encoding != gl::Encoding::depth;
}

gl::ProgramSource source_of(const Step& step, const Plan& plan, const Plan::Running& running,
                            const std::set<std::string>& variant) {
    const StepLayout& layout = step.layout;
    if (layout.shaders.empty()) throw Error("the step has no shaders to make a program of");
    gl::Defines defines = layout.defines;
    for (const std::string& macro : variant)
        defines[macro] = 1;
    for (size_t i = 0; i < layout.reads.size(); ++i)
        if (running.reads[i]) defines["HAS_" + upper_case(layout.reads[i].alias)] = 1;
    if (layout.kind == StepKind::meshes && gl::driver().has_llvmpipes_anisotropy) defines["LLVMPIPE_ANISOTROPY"] = 1;
    std::vector<std::string> outputs;
    for (size_t i = 0; i < layout.writes.size(); ++i) {
        const std::string output = layout.writes[i].output();
        if (layout.writes[i].alias.empty()) defines[upper_case(output)] = 1;
        if (is_color_target(plan, running.writes[i]) && draws(layout)) outputs.push_back(output);
    }
    std::vector<Hook> hooks = running.hooks;
    std::erase_if(hooks, [&](const Hook& hook) { return !hook.applies_to(variant); });
    settle_fragment_stage(hooks, defines, step.is_lit, outputs.empty());
    gl::ProgramSource source = program_source(layout.shaders, defines, hooks, outputs);
    const bool one_triangle = layout.kind == StepKind::fullscreen || step.ids == Step::Ids::read;
    source.relays_uniforms = gl::driver().tuning.relays_uniforms && one_triangle && source.stages.size() == 2;
    return source;
}

} // namespace lamina
