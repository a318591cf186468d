#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/graph/step.hpp>
#include <lamina/render/gpu_scene.hpp>

namespace lamina {

// Turns the draw list of one meshes step into a few indirect draws.
class MeshDrawer {
public:
    using ProgramFor = std::function<gl::Program&(const Batch&)>;

    explicit MeshDrawer(const GpuScene& scene) : scene_(scene) {}

    // Draws the part of its list that the step asks for, or of the whole scene where there is no list. `program_for`
    // gives the step's program for a batch, ready but for the material's textures.
    void draw(const Frame& frame, const Step& step, StepContext& context, bool depth_only,
              const ProgramFor& program_for);

private:
    // Commands for one call.
    struct Run {
        uint32_t batch;
        size_t first;
        size_t count;
        bool submit; // after it
    };

    std::vector<Run> upload(const DrawList& draws, const GpuScene::Batching& batching, const Step& step,
                            gl::Buffer* own_indices, gl::Buffer* own_instances);
    void draw_from_ids(const DrawList& draws, const Step& step, StepContext& context,
                       const ProgramFor& program_for) const;

    const GpuScene& scene_;
    gl::Buffer commands_;
    gl::Buffer indices_; // where the list leaves out single triangles
};

} // namespace lamina
