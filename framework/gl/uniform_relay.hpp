#pragma once

#include <lamina/gl/shader_source.hpp>

namespace lamina::gl {

// Mesa 22's llvmpipe reads a fragment shader's uniform once for each pixel, in about 20 instructions a number, and a
// flat input in one. Where vertices are few, the vertex shader can read the uniforms and hand them on.
struct RelayedSources {
    std::string vertex;
    std::string fragment;
};

// Relays those of `uniforms`, given with their array lengths, that are declared plainly, as far as a stage's inputs
// hold them.
RelayedSources with_uniforms_relayed(const ShaderSource& vertex, const ShaderSource& fragment,
                                     const std::map<std::string, int>& uniforms);

} // namespace lamina::gl
