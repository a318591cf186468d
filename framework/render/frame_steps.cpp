#include <lamina/base/text.hpp>
#include <lamina/render/frame_steps.hpp>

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

Step& show(Graph& graph, const std::string& resource, bool raw) {
    Step& step = graph.fullscreen("common/show.frag").reads_as("source", resource);
    step.writes("output", raw ? Format::RGBA32F : Format::RGBA8).set("scale", 1.f);
    const std::optional<gl::TextureShape> shape = graph.shape_of(resource);
    if (!shape) return step; // compiling says why
    if (shape->samples > 1 || shape->kind == gl::TextureKind::volume)
        throw Error("cannot show '{}', which is multisampled or a volume", resource);
    if (shape->kind == gl::TextureKind::cube) step.define("CUBE");
    const gl::FormatInfo& format = info(shape->format);
    step.define("CHANNELS", format.channels);
    if (shape->kind == gl::TextureKind::array) step.define("LAYERS", shape->layers);
    if (format.encoding == gl::Encoding::integer) step.define("INTEGERS");
    if (raw) return step;
    if (resource == "depth") {
        const Bounds seen = graph.frame.bounds.transformed(graph.frame.camera.view_from_world);
        return step.define("AS_DEPTH").set("depth_range", vec2(std::max(-seen.high.z, 0.0), -seen.low.z));
    }
    if (resource == "normal") return step.define("AS_DIRECTION");
    const bool linear = format.encoding == gl::Encoding::floating || shape->format == Format::SRGB8_A8;
    return linear && resource != "color" ? step.define("AS_LIGHT") : step;
}

// A resource that only a pass outside the pipeline writes is not a misspelt one.
void name_missing_passes(const std::vector<Step>& steps, const Frame& frame) {
    const auto writes = [](const std::vector<Step>& among, const std::string& resource) {
        return std::ranges::any_of(among, [&](const Step& step) {
            return std::ranges::count(step.layout.writes, resource, &Write::resource) > 0;
        });
    };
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

void require_texture(const std::vector<Step>& steps, const std::string& resource) {
    std::set<std::string> textures;
    for (const Step& step : steps)
        for (const Write& write : step.layout.writes)
            if (write.kind == ResourceKind::texture && write.resource != "output") textures.insert(write.resource);
    if (!textures.contains(resource))
        throw UsageError("cannot show an {}",
                         unknown_name("texture", resource, {textures.begin(), textures.end()}).what());
}

} // namespace

FrameSteps record_frame(const Pipeline& pipeline, const Frame& frame, const Output& output) {
    Graph graph(frame);
    Slots slots = pipeline.slots;
    record(graph, {});
    graph.clear("color", Format::RGBA16F, vec4(frame.environment(), 1));
    upload_lamps(graph);

    record(graph, take_through(slots, Stage::after_lighting));
    const bool radiance = output.raw && output.resource.empty();
    if (radiance) show(graph, "color", true).set("scale", 1 / frame.base_exposure);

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
    if (!output.resource.empty()) require_texture(recorded.steps, resource);
    return recorded;
}

} // namespace lamina
