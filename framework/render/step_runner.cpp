#include <lamina/base/text.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/render/frame_uniforms.hpp>
#include <lamina/render/shaders.hpp>
#include <lamina/render/step_runner.hpp>

#include <algorithm>

namespace lamina {
namespace {

using InputKind = gl::Program::Input::Kind;

std::string output_name(const std::string& resource) {
    return "out_" + resource.substr(0, resource.find('@'));
}

// Into a framebuffer.
bool draws(const StepLayout& step) {
    const bool computes = !step.shaders.empty() && gl::stage_of(step.shaders.back()) == gl::ShaderStage::compute;
    return step.kind != StepKind::cpu && !computes;
}

bool is_depth(const Plan::Resource& resource) {
    return info(resource.shape.format).encoding == gl::Encoding::depth;
}

} // namespace

std::optional<size_t> StepRunner::find(const std::string& name) const {
    for (const Plan::Target& target : running_.writes)
        if (plan_.resources[target.resource].name == name) return target.resource;
    for (const std::optional<size_t> read : running_.reads)
        if (read && plan_.resources[*read].name == name) return read;
    return std::nullopt;
}

size_t StepRunner::find(const std::string& name, ResourceKind kind) const {
    const std::optional<size_t> resource = find(name);
    if (!resource) throw Error("the step uses '{}' without reading or writing it", name);
    if (plan_.resources[*resource].kind != kind) throw Error("'{}' is another kind of resource", name);
    return *resource;
}

DrawList& StepRunner::draw_list(const std::string& resource) {
    return storage_.draw_list(find(resource, ResourceKind::draw_list));
}

gl::Buffer& StepRunner::buffer(const std::string& resource) {
    return storage_.buffer(find(resource, ResourceKind::buffer));
}

gl::Texture& StepRunner::texture(const std::string& resource) {
    return storage_.texture(find(resource, ResourceKind::texture));
}

bool StepRunner::is_color_target(const Plan::Target& target) const {
    const Plan::Resource& resource = plan_.resources[target.resource];
    return resource.kind == ResourceKind::texture && !is_depth(resource);
}

ivec2 StepRunner::target_size(const Step& step) const {
    for (const Plan::Target& target : running_.writes)
        if (const Plan::Resource& resource = plan_.resources[target.resource]; resource.texture)
            return resource.shape.size_at(step.layout.slice.level);
    return step.view.size;
}

gl::Uniforms StepRunner::values_of(const Step& step, const Frame& frame) const {
    gl::Uniforms values = step.uniforms;
    values.merge(gl::Uniforms(step.parameters));
    values.merge(frame_uniforms(frame, step.view, target_size(step)));
    return values;
}

bool StepRunner::is_stale(const Step& step, const Frame& frame) const {
    if (!step.layout.kept || !values_) return true;
    const auto matters = [&](const std::string& name) {
        return step.uniforms.contains(name) || step.parameters.contains(name) ||
               std::ranges::any_of(programs_, [&](const auto& entry) { return entry.second.uses(name); });
    };
    return std::ranges::any_of(values_of(step, frame), [&](const auto& value) {
        const auto old = values_->find(value.first);
        return matters(value.first) && (old == values_->end() || old->second != value.second);
    });
}

void StepRunner::run(const Step& step, const Frame& frame) {
    step_ = &step;
    values_ = values_of(step, frame);
    const StepKind kind = step.layout.kind;
    if (draws(step.layout)) bind_targets();

    if (kind == StepKind::fullscreen || kind == StepKind::procedural) {
        gl::draw(program(), no_vertices_, step.count.x, step.state, step.count.y);
    } else if (kind == StepKind::meshes) {
        const std::optional<size_t> list = find(step.view.own("draws"));
        const bool depth_only =
            std::ranges::none_of(running_.writes, [&](auto target) { return is_color_target(target); });
        mesh_drawer_.draw(frame, step, list ? &storage_.draw_list(*list) : nullptr, depth_only,
                          [&](const Batch& batch) -> gl::Program& { return prepared(batch.variant); });
    } else if (kind == StepKind::compute) {
        gl::dispatch(program(), step.count);
    } else if (step.run) {
        step.run(*this);
    }
    if (running_.barrier) gl::memory_barrier();
}

void StepRunner::bind_targets() {
    std::vector<const gl::Texture*> colors;
    const gl::Texture* depth = nullptr;
    for (const Plan::Target& target : running_.writes) {
        if (is_color_target(target))
            colors.push_back(&storage_.texture(target.resource));
        else if (is_depth(plan_.resources[target.resource]))
            depth = &storage_.texture(target.resource);
    }
    for (size_t i = 0; i < running_.reads.size(); ++i)
        if (step_->layout.reads[i].need == Read::Need::depth_test) depth = &storage_.texture(*running_.reads[i]);
    if (colors.empty() && depth == nullptr) return;

    std::optional<gl::Framebuffer>& framebuffer = framebuffers_[storage_.parity()];
    if (!framebuffer) framebuffer.emplace(colors, depth, step_->layout.slice);
    framebuffer->bind();
    int color = 0;
    for (const Plan::Target& target : running_.writes) {
        if (target.clear && is_color_target(target)) framebuffer->clear_color(step_->clear_color, color);
        if (target.clear && !is_color_target(target)) framebuffer->clear_depth(0);
        color += is_color_target(target) ? 1 : 0;
    }
}

gl::Program StepRunner::build(const std::set<std::string>& variant) const {
    const StepLayout& layout = step_->layout;
    if (layout.shaders.empty()) throw Error("the step has no shaders to make a program of");
    gl::Defines defines = layout.defines;
    for (const std::string& macro : variant)
        defines[macro] = 1;
    for (size_t i = 0; i < layout.reads.size(); ++i)
        if (running_.reads[i]) defines["HAS_" + upper_case(layout.reads[i].alias)] = 1;
    std::vector<std::string> outputs;
    for (const Plan::Target& target : running_.writes) {
        const std::string output = output_name(plan_.resources[target.resource].name);
        defines[upper_case(output)] = 1;
        if (is_color_target(target) && draws(layout)) outputs.push_back(output);
    }
    std::vector<Hook> hooks = running_.hooks;
    std::erase_if(hooks, [&](const Hook& hook) { return !hook.applies_to(variant); });
    gl::Program program = load_program(layout.shaders, defines, hooks, outputs);
    if (outputs.size() < 2) return program; // a single output may have any name
    for (int location = 0; const std::string& output : outputs)
        if (program.output_location(output) != location++)
            throw Error("{} must declare the output `{}`, without a location", program.name(), output);
    return program;
}

gl::Program& StepRunner::prepared(const std::set<std::string>& variant) {
    if (!programs_.contains(variant)) programs_.emplace(variant, build(variant));
    gl::Program& program = programs_.at(variant);
    for (const auto& [name, value] : *values_)
        if (program.uses(name) || step_->uniforms.contains(name)) program.set(name, value);

    for (size_t i = 0; const Read& read : step_->layout.reads) {
        if (const std::optional<size_t> resource = running_.reads[i++]) {
            bind(program, read.alias, *resource, read.need == Read::Need::previous, 0);
        } else if (read.need != Read::Need::optional && program.inputs().contains(read.alias)) {
            const gl::Texture& constant = storage_.constant(read.stand_in);
            program.bind(read.alias, constant, storage_.sampler_for(constant.shape(), false));
        }
    }
    for (const Plan::Target& target : running_.writes)
        bind(program, output_name(plan_.resources[target.resource].name), target.resource, false,
             step_->layout.slice.level);
    return program;
}

void StepRunner::bind(gl::Program& program, const std::string& name, size_t resource, bool previous, int level) {
    const auto input = program.inputs().find(name);
    if (input == program.inputs().end()) return;
    const InputKind wanted = input->second.kind;
    const ResourceKind kind = plan_.resources[resource].kind;
    if (kind == ResourceKind::draw_list)
        throw Error("{}: shaders cannot read the draw list '{}'", program.name(), name);
    const gl::Texture& texture = storage_.texture(resource, previous);
    if (wanted == (kind == ResourceKind::buffer ? InputKind::buffer_sampler : InputKind::image))
        program.bind(name, texture, level);
    else if (kind == ResourceKind::buffer)
        program.bind(name, storage_.buffer(resource));
    else
        program.bind(name, texture, storage_.sampler_for(texture.shape(), wanted == InputKind::shadow_sampler));
}

void StepRunner::poison(const Step& step) {
    for (const Plan::Target& target : running_.writes)
        if (const Plan::Resource& resource = plan_.resources[target.resource];
            target.fresh && resource.texture && resource.shape.samples == 1)
            storage_.texture(target.resource).clear({0.93f, 0.07f, 0.81f, 0.4f}, step.layout.slice);
}

void StepRunner::check_targets(const Step& step) {
    for (const Plan::Target& target : running_.writes) {
        const Plan::Resource& resource = plan_.resources[target.resource];
        if (!resource.texture || resource.shape.samples > 1 ||
            info(resource.shape.format).encoding != gl::Encoding::floating)
            continue;
        const std::vector<vec4> pixels = storage_.texture(target.resource).read_floats(step.layout.slice);
        if (const auto bad = std::ranges::count_if(pixels, [](vec4 pixel) { return !is_finite(pixel); }); bad > 0)
            throw Error("{} wrote {} NaN or infinite pixels to '{}'", step.layout.label, bad, resource.name);
    }
}

} // namespace lamina
