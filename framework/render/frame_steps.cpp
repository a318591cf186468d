#include <lamina/base/text.hpp>
#include <lamina/render/frame_steps.hpp>
#include <lamina/render/texture_view.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Slots = std::span<const Pipeline::Slot>;

void record(Graph& graph, Slots slots) {
    for (const Pipeline::Slot& slot : slots) {
        graph.begin_pass(slot.name, slot.pass.get(), slot.enabled);
        at_place(fmt::format("pass '{}'", slot.name), [&] { slot.pass->record(graph); });
    }
    graph.begin_pass(own_pass, nullptr, true);
}

// Takes the passes before the first one of a stage later than `last` off the front.
Slots take_through(Slots& slots, Stage last) {
    const auto later = std::ranges::find_if(slots, [&](const Pipeline::Slot& slot) { return slot.stage > last; });
    const Slots taken(slots.begin(), later);
    slots = slots.subspan(taken.size());
    return taken;
}

// A dark lamp follows the last, so that lists can be padded to pairs.
void upload_lamps(Graph& graph) {
    const auto upload = [&frame = graph.frame](StepContext& context) {
        std::vector<Lamp> lamps = frame.lamps;
        lamps.emplace_back();
        context.buffer("lamps").replace(lamps);
    };
    graph.cpu(upload).writes_buffer("lamps").label("lamps").layout.enabled = !graph.frame.lamps.empty();
}

void show(Graph& graph, const std::string& resource, bool raw, float white = 1) {
    const gl::TextureShape shape = graph.shape_of(resource).value_or(gl::TextureShape{}); // if none, compiling says why
    Look look = raw || resource == "color" ? Look{} : usual_look(resource, shape);
    look.range.y = white;
    look.keeps_alpha = resource == "color" && graph.frame.transparent;
    Step& step = graph.fullscreen("common/show.frag").reads_as("source", resource);
    step.writes("output", raw ? Format::RGBA32F : Format::RGBA8);
    step.layout.defines = show_defines(shape, look);
    step.uniforms = show_uniforms(look);
    step.uniforms.merge(depth_uniforms(graph.frame));
}

bool writes(const std::vector<Step>& steps, const std::string& resource) {
    return std::ranges::any_of(steps, [&](const Step& step) {
        return std::ranges::count(step.layout.writes, resource, &Write::resource) > 0;
    });
}

std::vector<std::string> texture_names(const std::vector<Step>& steps) {
    std::set<std::string> names;
    for (const Step& step : steps)
        for (const Write& write : step.layout.writes)
            if (write.kind == ResourceKind::texture && write.resource != "output") names.insert(write.resource);
    return {names.begin(), names.end()};
}

// A resource that only a pass outside the pipeline writes is not a misspelt one.
void name_missing_passes(const std::vector<Step>& steps, const Frame& frame) {
    for (const Step& step : steps) {
        for (const Read& read : step.layout.reads) {
            if (!step.layout.enabled || read.need != Read::Need::required || writes(steps, read.resource)) continue;
            for (const PassType& type : pass_types()) {
                const std::unique_ptr<Pass> pass = type.make();
                Graph trial(frame);
                trial.begin_pass(type.name, pass.get(), true);
                pass->record(trial);
                if (writes(std::move(trial).finish(), read.resource))
                    throw Error("{} needs '{}', which the pass '{}' writes: enable that too",
                                step.layout.pass == own_pass ? "the output" : "pass '" + step.layout.pass + "'",
                                read.resource, type.name);
            }
        }
    }
}

// A hook is left out where a resource is missing. One from a shader file must at least name a resource that exists.
void check_hook_reads(const std::vector<Step>& steps) {
    for (const Step& step : steps)
        for (const Hook& hook : step.layout.hooks)
            for (const Read& read : step.layout.reads)
                if (!read.place.empty() && std::ranges::count(hook.needs, read.resource) > 0 &&
                    !writes(steps, read.resource))
                    throw Error("pass '{}': {}: nothing writes what it reads: {}", hook.pass, read.place,
                                unknown_name("resource", read.resource, texture_names(steps)).what());
}

void require_texture(const std::vector<Step>& steps, const std::string& resource) {
    if (const std::vector<std::string> names = texture_names(steps); std::ranges::count(names, resource) == 0)
        throw UsageError("cannot show an {}", unknown_name("texture", resource, names).what());
}

} // namespace

FrameSteps record_frame(const Pipeline& pipeline, const Frame& frame, const Output& output) {
    if (pipeline.shader_sets() != frame.scene.shader_sets)
        throw Error("the scene's materials have shaders of their own: give its shader_sets to Pipeline::add_shaders");
    Graph graph(frame);
    Slots slots = pipeline.slots;
    record(graph, {});
    graph.clear("color", Format::RGBA16F, frame.background());
    upload_lamps(graph);

    record(graph, take_through(slots, Stage::after_lighting));
    const bool radiance = output.raw && output.resource.empty();
    if (radiance) show(graph, "color", true, frame.base_exposure);

    const Slots developing = take_through(slots, Stage::tone_mapping);
    record(graph, developing);
    const auto maps_tones = [](const Pipeline::Slot& slot) {
        return slot.enabled && slot.stage == Stage::tone_mapping;
    };
    if (std::ranges::none_of(developing, maps_tones)) {
        Step& encode = graph.fullscreen("common/encode.frag").reads("color");
        encode.reads_optional("bloom").reads_optional("exposure").writes("color", Format::RGBA8);
    }
    record(graph, slots);

    const std::string resource = output.resource.empty() ? "color" : plain_name(output.resource);
    const bool ready = !output.raw && resource == "color" &&
                       graph.shape_of("color") == gl::TextureShape{Format::RGBA8, frame.camera.size};
    if (!ready && !radiance) show(graph, resource, output.raw);
    FrameSteps recorded{std::move(graph).finish(), ready ? "color" : "output"};
    name_missing_passes(recorded.steps, frame);
    check_hook_reads(recorded.steps);
    if (!output.resource.empty()) require_texture(recorded.steps, resource);
    return recorded;
}

} // namespace lamina
