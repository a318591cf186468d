#pragma once

#include <lamina/gl/program.hpp>

// How the types that a program reports, as OpenGL's numbers, relate to textures and values.
namespace lamina::gl {

// Empty for a plain value.
std::optional<Program::Input::Kind> input_kind(unsigned type);

// Whether a sampler or an image of that type can read such a texture.
bool fits(unsigned type, const TextureShape& shape);

// "usampler2DArray", where `family` is "sampler" or "image".
std::string glsl_type_of(const TextureShape& shape, std::string_view family);

std::string_view glsl_type_of(const Uniform& value);

} // namespace lamina::gl
