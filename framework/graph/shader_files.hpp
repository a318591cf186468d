#pragma once

#include <lamina/gl/shader_source.hpp>

// Where shaders are found. Users' files are named by their full path, which tells them from the built-in ones.
namespace lamina {

// One that the program embedded, else a built-in one ("ssao.frag"), else a path.
gl::ShaderFile shader_file(const std::string& name);

// Beside the including file, then in shaders/ and shaders/common/.
std::optional<gl::ShaderFile> included_file(const std::string& name, const std::string& from);

bool is_builtin(const gl::ShaderFile& file);

} // namespace lamina
