#include <lamina/base/parallel.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/renderer.hpp>
#include <lamina/render/step_runner.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Times a scope, if there is a timer.
class Timed {
public:
    Timed(StepTimer* timer, const std::string& pass, bool on_gpu) : timer_(timer) {
        if (timer_ != nullptr) timer_->begin_step(pass, on_gpu);
    }
    Timed(const Timed&) = delete;
    Timed& operator=(const Timed&) = delete;
    ~Timed() {
        if (timer_ != nullptr) timer_->end_step();
    }

private:
    StepTimer* timer_;
};

template <class Pixel>
BasicImage<Pixel> flipped(ivec2 size, std::vector<Pixel> pixels) {
    BasicImage<Pixel> image{size, std::move(pixels)};
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
    return image;
}

} // namespace

void validate_output_size(ivec2 size) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_output_side)
        throw Error("a size of {}x{} is outside the range of 1 to {} a side", size.x, size.y, max_output_side);
}

// A plan, with all that the driver holds for it.
struct Renderer::Compiled {
    Compiled(std::vector<StepLayout> step_layouts, Plan of_plan, const GpuScene& scene)
        : layouts(std::move(step_layouts)), plan(std::move(of_plan)), storage(plan) {
        for (const Plan::Running& running : plan.steps)
            runners.emplace_back(plan, running, storage, scene);
    }

    std::vector<StepLayout> layouts;
    Plan plan;
    Storage storage;
    std::deque<StepRunner> runners;
};

Renderer::Renderer(std::shared_ptr<GpuScene> scene) : scene_(std::move(scene)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const gl::Texture& Renderer::draw(const Pipeline& pipeline, const Shot& shot) {
    validate_output_size(shot.size);
    at_place("camera", [&] { validate(shot.camera); });
    if (shot.timed) timer().begin_frame();

    std::optional<Timed> recording(std::in_place, shot.timed ? &timer() : nullptr, own_pass, false);
    const Frame frame(scene_->scene(), scene_->clusters(), scene_->bounds(), shot.camera, shot.size, shot.time);
    const FrameSteps recorded = record_frame(pipeline, frame, shot.output);
    if (!compiled_ || !std::ranges::equal(recorded.steps, compiled_->layouts, {}, &Step::layout)) {
        std::vector<StepLayout> layouts(recorded.steps.size());
        std::ranges::transform(recorded.steps, layouts.begin(), &Step::layout);
        Plan plan = compile(layouts, recorded.output);
        compiled_.reset(); // frees the old textures first
        compiled_ = std::make_unique<Compiled>(std::move(layouts), std::move(plan), *scene_);
    }
    recording.reset();

    run(recorded.steps, frame, shot);
    return compiled_->storage.texture(compiled_->plan.output);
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
        if (shot.checked) runner.poison(step);
        runner.run(step, frame);
        if (shot.checked) runner.check_targets(step);
    };
    for (size_t first = 0; first < plan.steps.size();) {
        const StepLayout& layout = steps[plan.steps[first].step].layout;
        size_t count = 1;
        while (first + count < plan.steps.size() && plan.steps[first + count].beside_previous)
            ++count;
        at_place(fmt::format("pass '{}'", layout.pass), [&] {
            const gl::DebugGroup group(layout.pass + ": " + layout.label);
            const Timed timed(shot.timed ? &timer() : nullptr, layout.pass, layout.kind != StepKind::cpu);
            count == 1 ? run_step(first) : parallel_for(count, [&](size_t i) { run_step(first + i); });
        });
        first += count;
    }
}

const Plan& Renderer::plan() const {
    if (!compiled_) throw Error("there is no plan before the first frame");
    return compiled_->plan;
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
    return flipped(texture.shape().size, texture.read_bytes());
}

FloatImage read_float_image(const gl::Texture& texture) {
    return flipped(texture.shape().size, texture.read_floats());
}

} // namespace lamina
