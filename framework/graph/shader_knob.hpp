#pragma once

#include <lamina/graph/shader_interface.hpp>

namespace lamina {

// The parameter that a uniform stands for: `uniform float amount = 1.0; //@ 0..1 How far`. Without an annotation, only
// one that has a plain value does.
std::optional<ShaderInterface::Knob> knob_of(const GlslOutline::Declaration& uniform);

// The first word of `text`, which loses it.
std::string take_word(std::string_view& text);

} // namespace lamina
