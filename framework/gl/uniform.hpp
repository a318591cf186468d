#pragma once

#include <lamina/base/math.hpp>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace lamina::gl {

using Uniform = std::variant<bool, int, float, vec2, vec3, vec4, ivec2, ivec3, ivec4, mat3, mat4, std::vector<float>,
                             std::vector<vec3>, std::vector<vec4>, std::vector<mat3>>;

using Uniforms = std::map<std::string, Uniform>;

} // namespace lamina::gl
