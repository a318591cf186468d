#pragma once

#include <lamina/base/error.hpp>
#include <lamina/graph/plan.hpp>
#include <lamina/render/clock.hpp>
#include <lamina/render/frame_steps.hpp>
#include <lamina/render/gpu_scene.hpp>

namespace lamina {

class ProgramStore;
class Storage;
struct KeptResult;

inline constexpr int max_output_side = 8192;

// For a frame that only shows whether drawing works. llvmpipe compiles a shader once more for textures whose sides are
// powers of two, so these are none, as in most windows.
inline constexpr ivec2 trial_size(96, 54);

void validate_output_size(ivec2 size);

// A frame just after one of its steps. Later steps reuse the textures, so an observer copies what it wants to keep.
struct AfterStep {
    size_t index; // in plan.steps
    const Step& step;
    const Plan& plan;
    const Frame& frame;
    Storage& storage;
};

// With the scene and the pipeline, all that a frame is a function of.
struct Shot {
    Camera camera;
    ivec2 size{1280, 720};
    double time = 0;
    Output output;
    bool timed = false;   // measures each step, which on the fenced clock slows the frame a little
    bool checked = false; // starts textures as garbage, and throws at the first step that writes a NaN; slow
    bool counted = false; // a timed frame also counts primitives and fragments
    bool at_rest = false; // models keep their rest pose, whatever the time
    bool transparent = false;
    Sample sample;
    int64_t number = 0; // of the frame, for passes whose pattern changes from one to the next
    double elapsed = 0; // see Frame::elapsed
    std::function<void(const AfterStep&)> observer;
};

struct LeadUp {
    int samples = 1;            // frames that are averaged
    double interval = 1.0 / 30; // seconds between frames
    bool is_drawn = false;      // the frames before this one, so none is drawn again for passes that read them
    int most_earlier = std::numeric_limits<int>::max(); // frames that are drawn for those passes
};

// Draws frames of one scene. Needs a current context: a Window or a HeadlessContext.
class Renderer {
public:
    explicit Renderer(std::shared_ptr<GpuScene> scene);
    explicit Renderer(Scene scene) : Renderer(std::make_shared<GpuScene>(std::move(scene))) {}
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // Another renderer of the same scene. It reads the shader files anew, and builds only what has changed.
    Renderer sibling() const;

    // Issues a frame without waiting for it. The result lasts until the next call.
    const gl::Texture& draw(const Pipeline& pipeline, const Shot& shot);

    // The same, with all that leads up to the frame.
    const gl::Texture& draw_finished(const Pipeline& pipeline, Shot shot, LeadUp lead_up = {});

    GpuScene& scene() const { return *scene_; }

    // Of the last frame: its plan, and the recorded steps that the plan refers to.
    const Plan& plan() const;
    const std::vector<StepLayout>& layouts() const;

    // Whether the last frame would have been another at another time.
    bool depends_on_time() const { return depends_on_time_; }

    // Whether a pass of the last frame eases into changes.
    bool eases() const { return eases_; }

    // Empty for a pass that had a part in the last frame.
    std::string why_idle(const std::string& pass) const;

    // Chosen by a test at first use, unless use_clock came before.
    Clock clock() { return timer().clock(); }
    void use_clock(Clock clock) { timer_.emplace(clock); }

    // Of the newest timed frame that has finished.
    PassCosts pass_costs() { return timer().by_pass(); }
    const std::vector<StepCost>& step_costs() { return timer().latest(); }

private:
    struct Compiled;

    StepTimer& timer();
    const Compiled& compiled() const;
    void compile_anew(const FrameSteps& recorded, const Output& output);
    void run(const std::vector<Step>& steps, const Frame& frame, const Shot& shot);
    void observe(const std::vector<Step>& steps, const Frame& frame, const Shot& shot, size_t first, size_t count);

    std::shared_ptr<GpuScene> scene_;
    std::shared_ptr<ProgramStore> programs_;
    std::unique_ptr<Compiled> compiled_;
    std::vector<KeptResult> inherited_;
    std::optional<StepTimer> timer_;
    bool depends_on_time_ = true;
    bool eases_ = false;
    Past past_;
};

// Wait for the frame and fetch it, top row first.
Image read_image(const gl::Texture& texture);
FloatImage read_float_image(const gl::Texture& texture);

} // namespace lamina
