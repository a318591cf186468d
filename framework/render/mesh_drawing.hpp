#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/graph/step.hpp>
#include <lamina/render/gpu_scene.hpp>

namespace lamina {

// Draws the part of `draws` that a meshes step asks for, or of the whole scene where there is no list. `commands`
// is scratch space, and `program_for` gives the step's program for a batch, ready but for the material's textures.
void draw_meshes(const GpuScene& scene, const Frame& frame, const Step& step, const DrawList* draws, bool depth_only,
                 gl::Buffer& commands, const std::function<gl::Program&(const Batch&)>& program_for);

} // namespace lamina
