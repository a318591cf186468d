#include <lamina/base/text.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/graph/shader_files.hpp>
#include <lamina/render/frame_uniforms.hpp>
#include <lamina/render/step_runner.hpp>

#include <algorithm>

namespace lamina {
namespace {

using InputKind = gl::Program::Input::Kind;

// Integers hold no NaN, and fixed point turns it into 0.
void require_finite(const gl::Texture& texture, gl::Slice slice, const std::string& label,
                    const std::string& resource) {
    if (texture.shape().samples > 1 || info(texture.shape().format).encoding != gl::Encoding::floating) return;
    const std::vector<vec4> pixels = texture.read_floats(slice);
    if (const auto bad = std::ranges::count_if(pixels, [](vec4 pixel) { return !is_finite(pixel); }); bad > 0)
        throw Error("{} wrote {} NaN or infinite pixels to '{}'", label, bad, resource);
}

bool runs_users_code(const StepLayout& step, const Plan::Running& running) {
    return std::ranges::any_of(step.shaders, [](const std::string& file) { return !is_builtin(shader_file(file)); }) ||
           std::ranges::any_of(running.hooks, [](const Hook& hook) { return !hook.text.empty(); });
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
    const std::optional<size_t> found = find(resource);
    const bool is_buffer = found && plan_.resources[*found].kind == ResourceKind::buffer; // which a texture can read
    return storage_.texture(is_buffer ? *found : find(resource, ResourceKind::texture));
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

bool StepRunner::uses(const std::string& uniform) const {
    return std::ranges::any_of(programs_, [&](const auto& entry) { return entry.second->uses(uniform); });
}

bool StepRunner::is_stale(const Step& step, const Frame& frame) const {
    if (!step.layout.kept || !values_) return true;
    return std::ranges::any_of(values_of(step, frame), [&](const auto& value) {
        const auto old = values_->find(value.first);
        const bool matters = step.uniforms.contains(value.first) || uses(value.first) ||
                             (step.run && step.parameters.contains(value.first));
        return matters && (old == values_->end() || old->second != value.second);
    });
}

void StepRunner::run(const Step& step, const Frame& frame) {
    step_ = &step;
    const bool first_run = !values_;
    values_ = values_of(step, frame);
    try {
        draws(step.layout) ? bind_targets() : clear_stores();
        issue(frame);
        std::vector<std::string> names;
        for (const auto& value : first_run && !step.run ? *values_ : gl::Uniforms())
            names.push_back(value.first);
        for (const auto& entry : programs_)
            if (!names.empty()) entry.second->require_values(names);
    } catch (...) {
        values_.reset(); // or a kept step would count as done
        throw;
    }
}

void StepRunner::issue(const Frame& frame) {
    const Step& step = *step_;
    const StepKind kind = step.layout.kind;
    if (kind == StepKind::fullscreen || kind == StepKind::procedural) {
        gl::draw(program(), no_vertices_, step.count.x, step.state, step.count.y);
    } else if (kind == StepKind::meshes) {

        const bool depth_only = color_targets().empty() && !step.layout.defines.contains("SURFACE_DISCARDS");
        mesh_drawer_.draw(frame, step, *this, depth_only,
                          [&](const Batch& batch) -> gl::Program& { return prepared(batch.variant); });
    } else if (kind == StepKind::compute) {
        gl::dispatch(program(), step.count);
    } else if (step.run) {
        step.run(*this);
    }
    if (running_.barrier) gl::memory_barrier();
}

std::vector<const gl::Texture*> StepRunner::color_targets() {
    std::vector<const gl::Texture*> colors;
    for (const Plan::Target& target : running_.writes)
        if (is_color_target(plan_, target)) colors.push_back(&storage_.texture(target.resource));
    return colors;
}

const gl::Texture* StepRunner::depth_target() {
    for (size_t i = 0; i < running_.reads.size(); ++i)
        if (step_->layout.reads[i].need == Read::Need::depth_test) return &storage_.texture(running_.reads[i].value());
    for (const Plan::Target& target : running_.writes)
        if (plan_.resources[target.resource].texture && !target.stored && !is_color_target(plan_, target))
            return &storage_.texture(target.resource);
    return nullptr;
}

void StepRunner::bind_targets() {
    const std::vector<const gl::Texture*> colors = color_targets();
    if (colors.empty() && depth_target() == nullptr) return;
    std::optional<gl::Framebuffer>& framebuffer = framebuffers_[storage_.parity()];
    if (!framebuffer) framebuffer.emplace(colors, depth_target(), step_->layout.slice);
    framebuffer->bind();
    int color = 0;
    for (const Plan::Target& target : running_.writes) {
        if (!plan_.resources[target.resource].texture) continue;
        if (!is_color_target(plan_, target)) {
            if (target.clear) framebuffer->clear_depth(0);
            continue;
        }
        if (target.clear) framebuffer->clear_color(step_->clear_color, color);
        ++color;
    }
}

void StepRunner::clear_stores() {
    for (const Plan::Target& target : running_.writes) {
        const Plan::Resource& resource = plan_.resources[target.resource];
        if (target.clear && resource.texture) storage_.texture(target.resource).clear(vec4(0), step_->layout.slice);
        if (target.clear && !resource.texture)
            storage_.buffer(target.resource).replace(std::vector<std::byte>(resource.bytes));
    }
}

std::shared_ptr<gl::Program> StepRunner::build(const std::set<std::string>& variant) const {
    gl::ProgramSource source = source_of(*step_, plan_, running_, variant);
    const std::vector<std::string> outputs = source.outputs;
    std::shared_ptr<gl::Program> program = store_.get(std::move(source), step_->layout.pass);
    if (outputs.size() < 2) return program; // a single output may have any name
    for (int location = 0; const std::string& output : outputs)
        if (program->output_location(output) != location++)
            throw Error("{} must write the output `{}`, declared without a location", program->name(), output);
    return program;
}

gl::Program& StepRunner::prepared(const std::set<std::string>& variant) {
    if (!programs_.contains(variant)) programs_.emplace(variant, build(variant));
    gl::Program& program = *programs_.at(variant);
    for (const auto& [name, value] : values_.value())
        if (program.uses(name) || step_->uniforms.contains(name)) program.set(name, value);

    const StepLayout& layout = step_->layout;
    for (size_t i = 0; const Read& read : layout.reads) {
        if (const std::optional<size_t> resource = running_.reads[i++]) {
            bind(program, read, *resource, 0);
        } else if (read.need != Read::Need::optional && program.inputs().contains(read.alias)) {
            const gl::Texture& constant = storage_.constant(read.stand_in);
            program.bind(read.alias, constant, storage_.sampler(usual_sampling(constant.shape())));
        }
    }
    for (size_t i = 0; const Plan::Target& target : running_.writes)
        bind(program, {.alias = layout.writes[i++].output()}, target.resource, layout.slice.level);
    return program;
}

void StepRunner::bind(gl::Program& program, const Read& read, size_t resource, int level) {
    const auto input = program.inputs().find(read.alias);
    if (input == program.inputs().end()) return;
    const InputKind wanted = input->second.kind;
    const ResourceKind kind = plan_.resources[resource].kind;
    if (kind == ResourceKind::draw_list)
        throw Error("{}: shaders cannot read the draw list '{}'", program.name(), read.alias);
    const gl::Texture& texture = storage_.texture(resource, read.need == Read::Need::previous);
    const gl::Sampling usual = usual_sampling(texture.shape(), wanted == InputKind::shadow_sampler);
    if (wanted == (kind == ResourceKind::buffer ? InputKind::buffer_sampler : InputKind::image))
        program.bind(read.alias, texture, level);
    else if (kind == ResourceKind::buffer)
        program.bind(read.alias, storage_.buffer(resource));
    else
        program.bind(read.alias, texture, storage_.sampler(read.sampling.value_or(usual)));
}

void StepRunner::fill_targets(const Step& step, vec4 value) {
    for (const Plan::Target& target : running_.writes)
        if (const Plan::Resource& resource = plan_.resources[target.resource];
            target.fresh && resource.texture && resource.shape.samples == 1)
            storage_.texture(target.resource)
                .clear(value, resource.shape.kind == gl::TextureKind::flat ? gl::Slice{0, step.layout.slice.level}
                                                                           : step.layout.slice);
}

void StepRunner::check_targets(const Step& step, const Frame& frame) {
    const StepLayout& layout = step.layout;
    bool rounds = false;
    for (const Plan::Target& target : running_.writes) {
        const Plan::Resource& resource = plan_.resources[target.resource];
        if (resource.texture)
            require_finite(storage_.texture(target.resource), layout.slice, layout.label, resource.name);
        rounds |= is_color_target(plan_, target) && info(resource.shape.format).encoding == gl::Encoding::normalized;
    }
    if (!rounds || !draws(layout) || step.run || layout.slice != gl::Slice{} || !runs_users_code(layout, running_))
        return;

    // Draws once more into floats, to see what the targets could not hold.
    std::vector<std::pair<std::string, gl::Texture>> unrounded;
    for (const Plan::Target& target : running_.writes) {
        const Plan::Resource& resource = plan_.resources[target.resource];
        gl::TextureShape shape{resource.shape.format, resource.shape.size, gl::TextureKind::flat, 1, 1,
                               resource.shape.samples};
        if (info(shape.format).encoding != gl::Encoding::integer) shape.format = Format::RGBA32F;
        if (is_color_target(plan_, target)) unrounded.emplace_back(resource.name, shape).second.clear(vec4(0));
    }
    std::vector<const gl::Texture*> colors;
    for (const auto& target : unrounded)
        colors.push_back(&target.second);
    const gl::Framebuffer framebuffer(colors, depth_target());
    framebuffer.bind();
    issue(frame);
    for (const auto& [name, texture] : unrounded)
        require_finite(texture, {}, layout.label, name);
}

std::optional<std::vector<std::shared_ptr<gl::Texture>>> StepRunner::kept_reads() {
    std::vector<std::shared_ptr<gl::Texture>> textures;
    for (const std::optional<size_t> read : running_.reads) {
        if (read && !(plan_.resources[*read].kept && plan_.resources[*read].texture)) return std::nullopt;
        textures.push_back(read ? storage_.shared(*read) : nullptr);
    }
    return textures;
}

std::optional<KeptResult> StepRunner::kept_result(const StepLayout& layout) {
    const auto reads = layout.kept && layout.kind != StepKind::meshes ? kept_reads() : std::nullopt;
    if (!reads || !values_) return std::nullopt;
    KeptResult result{layout, *values_, programs_.empty() ? nullptr : programs_.begin()->second, *reads};
    for (const Plan::Target& target : running_.writes) {
        if (!plan_.resources[target.resource].texture) return std::nullopt;
        result.writes.push_back(storage_.shared(target.resource));
    }
    return result;
}

void StepRunner::take_over(const Step& step, const KeptResult& result) {
    step_ = &step;
    if (step.layout != result.layout || kept_reads() != result.reads) return;
    if (result.program && build({}) != result.program) return;
    if (result.program) programs_[{}] = result.program;
    values_ = result.values;
    for (size_t i = 0; const Plan::Target& target : running_.writes)
        storage_.shared(target.resource) = result.writes[i++];
}

} // namespace lamina
