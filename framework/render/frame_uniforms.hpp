#pragma once

#include <lamina/gl/uniform.hpp>
#include <lamina/graph/frame.hpp>

namespace lamina {

// The uniforms of shaders/common/view.glsl, which every step may use.
gl::Uniforms frame_uniforms(const Frame& frame, const View& view, ivec2 target_size);

} // namespace lamina
