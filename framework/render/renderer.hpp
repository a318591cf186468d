#pragma once

#include <lamina/base/error.hpp>
#include <lamina/graph/plan.hpp>
#include <lamina/render/clock.hpp>
#include <lamina/render/frame_steps.hpp>
#include <lamina/render/gpu_scene.hpp>

namespace lamina {

inline constexpr int max_output_side = 8192;
void validate_output_size(ivec2 size);

// With the scene and the pipeline, all that a frame is a function of.
struct Shot {
    Camera camera;
    ivec2 size{1280, 720};
    double time = 0;
    Output output;
    bool timed = false;   // measures each pass, which on the fenced clock slows the frame a little
    bool checked = false; // starts textures as garbage, and throws at the first step that writes a NaN; slow
};

// Draws frames of one scene. Needs a current context: a Window or a HeadlessContext.
class Renderer {
public:
    explicit Renderer(std::shared_ptr<GpuScene> scene);
    explicit Renderer(Scene scene) : Renderer(std::make_shared<GpuScene>(std::move(scene))) {}
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // Issues a frame without waiting for it. The result lasts until the next call.
    const gl::Texture& draw(const Pipeline& pipeline, const Shot& shot);

    GpuScene& scene() { return *scene_; }

    // Of the last frame.
    const Plan& plan() const;

    // Empty for a pass that had a part in the last frame.
    std::string why_idle(const std::string& pass) const;

    // Chosen by a test at first use, unless use_clock came before.
    Clock clock() { return timer().clock(); }
    void use_clock(Clock clock) { timer_.emplace(clock); }

    // Of the newest timed frame that has finished.
    const PassTimes& pass_times() { return timer().latest(); }

private:
    struct Compiled;

    StepTimer& timer();
    void run(const std::vector<Step>& steps, const Frame& frame, const Shot& shot);

    std::shared_ptr<GpuScene> scene_;
    std::unique_ptr<Compiled> compiled_;
    std::optional<StepTimer> timer_;
};

// Wait for the frame and fetch it, top row first.
Image read_image(const gl::Texture& texture);
FloatImage read_float_image(const gl::Texture& texture);

} // namespace lamina
