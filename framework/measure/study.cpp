#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/graph/glsl_outline.hpp>
#include <lamina/graph/plan_text.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/measure/frame_time.hpp>
#include <lamina/measure/statistics.hpp>
#include <lamina/measure/study.hpp>
#include <lamina/render/storage.hpp>
#include <lamina/render/texture_view.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr int timed_frames = 5;
constexpr double timing_ms = 1000;                 // after which three frames will do
constexpr LeadUp short_lead_up{.most_earlier = 2}; // since the frame is drawn again without each pass
constexpr int jpeg_quality = 88;
constexpr ivec2 largest_picture(1600, 1024);

Study::Picture picture_of(const Image& image) {
    return {encode_jpeg(image, jpeg_quality), image.size};
}

// Takes a picture of all that each step writes.
class Photographer {
public:
    explicit Photographer(Study& study) : study_(study) {}

    void observe(const AfterStep& after) {
        study_.steps.resize(after.plan.steps.size());
        std::vector<Study::Result>& results = study_.steps[after.index].results = {};
        for (const size_t index : writes_of(after.plan.steps[after.index])) {
            const Plan::Resource& resource = after.plan.resources[index];
            Study::Result& result = results.emplace_back(Study::Result{index});
            if (!resource.texture) {
                result.contents = after.storage.summary(index);
                continue;
            }
            photograph(after, result);
            const auto earlier = latest_.find(resource.name);
            const bool comparable = resource.shape.kind == gl::TextureKind::flat && earlier != latest_.end() &&
                                    earlier->second.size == result.after.size &&
                                    earlier->second.jpeg != result.after.jpeg;
            if (comparable) result.before = earlier->second;
            latest_[resource.name] = result.after;
        }
    }

private:
    void photograph(const AfterStep& after, Study::Result& result) {
        const gl::Texture& whole = after.storage.texture(result.resource);
        const gl::Slice slice = after.step.layout.slice;
        const bool drew_a_layer =
            whole.shape().kind == gl::TextureKind::array && after.step.layout.kind != StepKind::compute;
        const std::optional<gl::Texture> layer = drew_a_layer ? std::optional(whole.copy_of(slice)) : std::nullopt;
        const gl::Texture& source = layer ? *layer : whole;

        Look look = usual_look(after.plan.resources[result.resource].name, source.shape());
        look.level = layer ? 0 : slice.level;
        const gl::Encoding encoding = info(source.shape().format).encoding;
        if (look.as == Look::As::stored && (encoding == gl::Encoding::depth || encoding == gl::Encoding::integer)) {
            look.range = range_of(source);
            result.scale = fmt::format("black is {:.3g}, white {:.3g}", look.range.x, look.range.y);
        }
        if (look.as == Look::As::distance) result.scale = "near is bright";

        const vec2 size = max(TextureViewer::size_of(source.shape()) >> look.level, 1);
        const vec2 room = vec2(largest_picture) / size;
        const gl::Texture target({Format::RGBA8, max(ivec2(round(size * std::min({room.x, room.y, 1.f}))), 1)});
        viewer_.draw(source, look, depth_uniforms(after.frame), target);
        result.after = picture_of(read_image(target));
    }

    Study& study_;
    TextureViewer viewer_;
    std::map<std::string, Study::Picture> latest_;
};

// Returns the CPU's time for a frame.
double time_steps(Study& study, Renderer& renderer, const Pipeline& pipeline, const Shot& shot, FrameTimer& timer) {
    std::vector<double> frames;
    std::vector<std::vector<double>> cpu_ms(study.steps.size());
    std::vector<std::vector<double>> gpu_ms(study.steps.size());
    FrameTime whole;
    const auto measure = [&](bool counted) -> const std::vector<StepCost>& {
        Shot timed = shot;
        timed.timed = true;
        timed.counted = counted;
        timer.time([&] { renderer.draw(pipeline, timed); }, whole.cpu_ms);
        return renderer.step_costs();
    };
    for (const StepCost& cost : measure(true)) // counting takes time itself
        if (cost.step < study.steps.size()) study.steps[cost.step].cost = cost;
    for (int frame = 0; frame < timed_frames; ++frame) {
        whole = time_in_flight([&](int /*frame*/) { renderer.draw(pipeline, shot); });
        frames.push_back(whole.frame_ms);
        for (const StepCost& cost : measure(false)) {
            if (cost.step >= study.steps.size()) continue;
            cpu_ms[cost.step].push_back(cost.cpu_ms);
            gpu_ms[cost.step].push_back(cost.gpu_ms);
        }
    }
    study.frame_ms = median(frames);
    for (size_t index = 0; index < study.steps.size(); ++index) {
        if (cpu_ms[index].empty()) continue;
        study.steps[index].cost.cpu_ms = median(cpu_ms[index]);
        study.steps[index].cost.gpu_ms = median(gpu_ms[index]);
    }
    return whole.cpu_ms;
}

using CostOf = std::function<double(Renderer&)>; // of its frame, in ms

// The passes of an intact frame can all be switched off, but a user's may not draw without one.
std::optional<Study::Without> without(Pipeline::Slot& slot, Renderer& renderer, const Pipeline& pipeline,
                                      const Shot& shot, const Image& whole, const CostOf& cost_of) try {
    const auto switched_off = [&](const auto& draw) {
        slot.enabled = false;
        auto result = draw();
        slot.enabled = true;
        return result;
    };
    Renderer other = renderer.sibling();
    const Image image = switched_off([&] { return read_image(other.draw_finished(pipeline, shot, short_lead_up)); });
    const Difference difference = difference_of(whole, image);
    Study::Without result{picture_of(image), difference.psnr_db, difference.summary()};
    const auto has_its_hook = [&](const Plan::Running& step) {
        return std::ranges::count(step.hooks, slot.name, &Hook::pass) > 0;
    };
    if (std::ranges::none_of(renderer.plan().steps, has_its_hook)) return result;
    std::vector<double> saved;
    for (const Stopwatch spent; count_of(saved) < (spent.milliseconds() < timing_ms ? timed_frames : 3);)
        saved.push_back(cost_of(renderer) - switched_off([&] { return cost_of(other); }));
    result.ms = median(saved);
    return result;
} catch (const Error&) {
    slot.enabled = true;
    return std::nullopt;
}

// A built-in pass's file starts with a few lines on its technique.
std::string explanation_of(const Pipeline::Slot& slot) {
    const auto type = std::ranges::find(pass_types(), slot.name, &PassType::name);
    if (type == pass_types().end() || !type->built_in) return slot.pass->explanation();
    return leading_comment(builtin_file("passes/" + slot.name + ".cpp").value_or(""));
}

std::vector<size_t> steps_of(const Study& study, const std::string& pass) {
    std::vector<size_t> steps;
    for (size_t index = 0; index < study.plan.steps.size(); ++index)
        if (study.layouts[study.plan.steps[index].step].pass == pass) steps.push_back(index);
    return steps;
}

// A pass that no chapter names goes with the one before it.
void add_chapters(Study& study, Renderer& renderer, const Pipeline& pipeline, Shot shot) {
    study.chapters.emplace_back();
    for (const Pipeline::Chapter& chapter : pipeline.chapters) {
        Study::Chapter& told = study.chapters.emplace_back(Study::Chapter{chapter.title, chapter.text});
        for (const std::string& resource : chapter.shows) {
            const auto writes_it = [&](const StepLayout& step) {
                return step.enabled && std::ranges::count(step.writes, resource, &Write::resource) > 0;
            };
            if (std::ranges::none_of(study.layouts, writes_it)) continue;
            shot.output.resource = resource;
            told.pictures.emplace_back(resource, picture_of(read_image(renderer.draw(pipeline, shot))));
        }
    }
    for (size_t pass = 0, place = 0; pass < study.passes.size(); ++pass) {
        for (size_t number = 0; number < pipeline.chapters.size(); ++number)
            if (std::ranges::count(pipeline.chapters[number].passes, study.passes[pass].pass) > 0) place = number + 1;
        study.chapters[place].passes.push_back(pass);
    }
}

} // namespace

Study study_frame(Renderer& renderer, Pipeline& pipeline, const Shot& shot) {
    const Scene& scene = renderer.scene().scene();
    const Image whole = read_image(renderer.draw_finished(pipeline, shot, short_lead_up));
    Study study{.pipeline = Path(pipeline.name).filename().string(),
                .driver = gl::driver().description(),
                .clock = renderer.clock(),
                .size = shot.size,
                .triangles = renderer.scene().triangle_count(),
                .lights = scene.lights.size(),
                .picture = picture_of(whole),
                .plan = renderer.plan(),
                .layouts = renderer.layouts()};
    Photographer photographer(study);
    Shot observed = shot;
    observed.observer = [&](const AfterStep& after) { photographer.observe(after); };
    renderer.draw(pipeline, observed);

    Shot plain = shot;
    plain.checked = false;
    FrameTimer timer(study.clock);
    const double cpu_ms = time_steps(study, renderer, pipeline, plain, timer);
    const CostOf cost_of = [&](Renderer& drawing) {
        return timer.time([&] { drawing.draw(pipeline, plain); }, cpu_ms).cost_ms();
    };
    study.passes.push_back(
        {own_pass, "What every frame has around its passes",
         "The background, the buffer of lamps, and the way to the screen where no pass takes care of that.", "",
         steps_of(study, own_pass)});
    for (size_t done = 0; Pipeline::Slot & slot : pipeline.slots) {
        log::progress("pass", done++, pipeline.slots.size());
        const std::string idle = slot.enabled ? renderer.why_idle(slot.name) : "it is off";
        study.passes.push_back(
            {slot.name, slot.description, explanation_of(slot), idle, steps_of(study, slot.name),
             idle.empty() ? without(slot, renderer, pipeline, plain, whole, cost_of) : std::nullopt});
    }
    log::progress("", 0, 0);
    add_chapters(study, renderer, pipeline, plain);
    return study;
}

} // namespace lamina
