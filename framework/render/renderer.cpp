#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/renderer.hpp>
#include <lamina/render/step_runner.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Times a scope, if there is a timer.
class Timed {
public:
    Timed(StepTimer* timer, const std::string& pass, size_t step, bool on_gpu, bool counted) : timer_(timer) {
        if (timer_ != nullptr) timer_->begin_step(pass, step, on_gpu, counted);
    }
    Timed(const Timed&) = delete;
    Timed& operator=(const Timed&) = delete;
    ~Timed() {
        if (timer_ != nullptr) timer_->end_step();
    }

private:
    StepTimer* timer_;
};

// An error in a hook's file belongs to the hook's pass, and not to that of the step which compiled it.
void blaming(const StepLayout& step, const std::function<void()>& action) try { action(); } catch (const Error& error) {
    const std::string_view message = error.what();
    const auto hook = std::ranges::find_if(step.hooks, [&](const Hook& one) {
        return !one.file.empty() && message.find(one.file) != std::string_view::npos;
    });
    throw Error("pass '{}': {}", hook == step.hooks.end() ? step.pass : hook->pass, message);
}

bool moves_vertices(const Step& step) {
    return std::ranges::count(step.layout.hooks, HookPoint::vertex, &Hook::point) > 0;
}

size_t steps_side_by_side(const Plan& plan, size_t first) {
    size_t count = 1;
    while (first + count < plan.steps.size() && plan.steps[first + count].beside_previous)
        ++count;
    return count;
}

const vec4 garbage(0.93f, 0.07f, 0.81f, 0.4f); // shows a missing clear on drivers that forgive it

} // namespace

void validate_output_size(ivec2 size) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_output_side)
        throw Error("a size of {}x{} is outside the range of 1 to {} a side", size.x, size.y, max_output_side);
}

// A plan, with all that the driver holds for it.
struct Renderer::Compiled {
    Compiled(std::vector<StepLayout> step_layouts, Plan of_plan, Output output, ProgramStore& programs,
             const GpuScene& scene)
        : layouts(std::move(step_layouts)), plan(std::move(of_plan)), also(std::move(output.also)), storage(plan) {
        for (const Plan::Running& running : plan.steps)
            runners.emplace_back(plan, running, storage, programs, scene);
    }

    std::vector<KeptResult> kept_results() {
        std::vector<KeptResult> results;
        for (size_t index = 0; index < runners.size(); ++index)
            if (auto result = runners[index].kept_result(layouts[plan.steps[index].step]))
                results.push_back(std::move(*result));
        return results;
    }

    std::vector<StepLayout> layouts;
    Plan plan;
    std::vector<std::string> also;
    Storage storage;
    std::deque<StepRunner> runners;
};

Renderer::Renderer(std::shared_ptr<GpuScene> scene)
    : scene_(std::move(scene)), programs_(std::make_shared<ProgramStore>()) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Renderer Renderer::sibling() const {
    Renderer other(scene_);
    other.programs_ = programs_;
    if (timer_) other.use_clock(timer_->clock());
    if (compiled_) other.inherited_ = compiled_->kept_results();
    // It gets copies, since either may come to run a kept step again.
    std::map<const gl::Texture*, std::shared_ptr<gl::Texture>> copies{{nullptr, nullptr}};
    for (KeptResult& result : other.inherited_) {
        for (auto* textures : {&result.reads, &result.writes}) {
            for (std::shared_ptr<gl::Texture>& texture : *textures) {
                if (!copies.contains(texture.get()))
                    copies[texture.get()] = std::make_shared<gl::Texture>(texture->copy());
                texture = copies[texture.get()];
            }
        }
    }
    return other;
}

const gl::Texture& Renderer::draw(const Pipeline& pipeline, const Shot& shot) {
    validate_output_size(shot.size);
    at_place("camera", [&] { validate(shot.camera); });
    if (shot.timed) timer().begin_frame();

    std::optional<Timed> recording(std::in_place, shot.timed ? &timer() : nullptr, own_pass, SIZE_MAX, false, false);
    scene_->pose(shot.at_rest ? std::nullopt : std::optional(shot.time));
    Frame frame(scene_->scene(), scene_->clusters(), scene_->bounds(), scene_->posed(shot.camera), shot.size, shot.time,
                shot.sample, shot.transparent);
    frame.for_display = !shot.output.raw || !shot.output.resource.empty();
    frame.number = shot.number;
    frame.past = std::exchange(past_, {});
    frame.set_elapsed(shot.elapsed);
    for (const Pipeline::Slot& slot : pipeline.slots)
        if (slot.enabled) at_place(fmt::format("pass '{}'", slot.name), [&] { slot.pass->adjust(frame); });
    const FrameSteps recorded = record_frame(pipeline, frame, shot.output);
    if (!compiled_ || compiled_->also != shot.output.also ||
        !std::ranges::equal(recorded.steps, compiled_->layouts, {}, &Step::layout))
        compile_anew(recorded, shot.output);
    if (std::ranges::any_of(recorded.steps, moves_vertices)) frame.detail_error = 0; // which no level foresaw
    recording.reset();

    run(recorded.steps, frame, shot);
    if (compiled_->plan.history_frames > 0) past_ = frame.as_past();
    eases_ = frame.eases();
    depends_on_time_ =
        frame.time_matters() || (scene_->is_animated() && !shot.at_rest) ||
        std::ranges::any_of(compiled_->runners, [](const StepRunner& runner) { return runner.uses("time"); });
    return compiled_->storage.texture(compiled_->plan.output);
}

const gl::Texture& Renderer::draw_finished(const Pipeline& pipeline, Shot shot, LeadUp lead_up) {
    shot.sample = {0, lead_up.samples};
    shot.number = std::llround(std::fmod(shot.time / lead_up.interval, 0x1p40));
    shot.elapsed = 0;
    const gl::Texture* picture = &draw(pipeline, shot);
    while (++shot.sample.index < shot.sample.count) {
        log::progress("sample", static_cast<size_t>(shot.sample.index), static_cast<size_t>(shot.sample.count - 1));
        picture = &draw(pipeline, shot);
    }
    if (lead_up.samples > 1 || lead_up.is_drawn || plan().history_frames == 0) return *picture;

    // That frame showed how many earlier ones the passes need. Those are drawn, and then it again.
    const double time = shot.time;
    shot.sample = {};
    const int earlier = std::min(plan().history_frames, lead_up.most_earlier);
    shot.number -= earlier;
    past_ = {};
    compiled_->storage.forget_history();
    for (int back = earlier; back >= 0; --back, ++shot.number) {
        log::progress("earlier frame", static_cast<size_t>(earlier - back), static_cast<size_t>(earlier));
        shot.time = time - back * lead_up.interval;
        picture = &draw(pipeline, shot);
    }
    return *picture;
}

void Renderer::compile_anew(const FrameSteps& recorded, const Output& output) {
    std::vector<StepLayout> layouts(recorded.steps.size());
    std::ranges::transform(recorded.steps, layouts.begin(), &Step::layout);
    Plan plan = compile(layouts, recorded.output, output.also);
    if (compiled_) inherited_ = compiled_->kept_results();
    compiled_.reset(); // frees the old textures first
    compiled_ = std::make_unique<Compiled>(std::move(layouts), std::move(plan), output, *programs_, *scene_);
    const std::vector<KeptResult> results = std::exchange(inherited_, {});
    for (size_t index = 0; const Plan::Running& running : compiled_->plan.steps) {
        const Step& step = recorded.steps[running.step];
        StepRunner& runner = compiled_->runners[index++];
        for (const KeptResult& result : results)
            blaming(step.layout, [&] { runner.take_over(step, result); });
    }
}

void Renderer::run(const std::vector<Step>& steps, const Frame& frame, const Shot& shot) {
    compiled_->storage.next_frame();
    const Plan& plan = compiled_->plan;
    std::vector<char> ran(plan.steps.size(), 1); // a later step, whose last frame is read, counts as changed
    const auto run_step = [&](size_t index) {
        const Step& step = steps[plan.steps[index].step];
        StepRunner& runner = compiled_->runners[index];
        const auto changed = [&](size_t input) { return ran[input] != 0; };
        if (!runner.is_stale(step, frame) && std::ranges::none_of(plan.steps[index].inputs, changed)) {
            ran[index] = 0;
            return;
        }
        if (shot.checked || shot.observer) runner.fill_targets(step, shot.observer ? vec4(0) : garbage);
        runner.run(step, frame);
    };
    for (size_t first = 0; first < plan.steps.size();) {
        const Step& step = steps[plan.steps[first].step];
        const StepLayout& layout = step.layout;
        const size_t count = steps_side_by_side(plan, first);
        blaming(layout, [&] {
            const gl::DebugGroup group(layout.pass + ": " + layout.label);
            std::optional<Timed> timed(std::in_place, shot.timed ? &timer() : nullptr, layout.pass, first,
                                       layout.kind != StepKind::cpu, shot.counted);
            count == 1 ? run_step(first) : parallel_for(count, [&](size_t i) { run_step(first + i); });
            timed.reset();
            if (shot.checked && ran[first] != 0) compiled_->runners[first].check_targets(step, frame);
        });
        if (shot.observer) observe(steps, frame, shot, first, count);
        first += count;
    }
}

void Renderer::observe(const std::vector<Step>& steps, const Frame& frame, const Shot& shot, size_t first,
                       size_t count) {
    for (size_t index = first; index < first + count; ++index)
        shot.observer({index, steps[plan().steps[index].step], plan(), frame, compiled_->storage});
    if (shot.timed && clock() == Clock::cpu_fenced) gl::finish();
}

const Renderer::Compiled& Renderer::compiled() const {
    if (!compiled_) throw Error("there is no plan before the first frame");
    return *compiled_;
}

const Plan& Renderer::plan() const {
    return compiled().plan;
}

const std::vector<StepLayout>& Renderer::layouts() const {
    return compiled().layouts;
}

std::string Renderer::why_idle(const std::string& pass) const {
    for (const Plan::Running& running : plan().steps)
        if (compiled_->layouts[running.step].pass == pass || std::ranges::count(running.hooks, pass, &Hook::pass) > 0)
            return "";
    for (const Plan::Dropped& dropped : plan().dropped)
        if (compiled_->layouts[dropped.step].pass == pass) return dropped.reason;
    return "this frame has no use for it";
}

StepTimer& Renderer::timer() {
    if (!timer_) timer_.emplace(choose_clock());
    return *timer_;
}

Image read_image(const gl::Texture& texture) {
    return flipped(Image{texture.shape().size, texture.read_bytes()});
}

FloatImage read_float_image(const gl::Texture& texture) {
    return flipped(FloatImage{texture.shape().size, texture.read_floats()});
}

} // namespace lamina
