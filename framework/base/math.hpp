#pragma once

#include <glm/glm.hpp>

#include <bit>
#include <cstdint>
#include <iterator>
#include <numbers>

// GLSL's vector and matrix names, so that a formula reads the same in both languages.
namespace lamina {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::ivec3;
using glm::ivec4;
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float pi = std::numbers::pi_v<float>;

template <class T>
constexpr T square(T value) {
    return value * value;
}

template <class T>
T largest(glm::vec<3, T> v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

template <glm::length_t N, class T>
bool is_finite(glm::vec<N, T> v) {
    return !any(isnan(v)) && !any(isinf(v));
}

// The leading 24 bits of each component, which a float holds exactly. The rest, value - coarse(value), fits a second
// float. The bits are masked because GCC 12 optimises a round trip through float away.
inline dvec3 coarse(dvec3 value) {
    for (int i = 0; i < 3; ++i)
        value[i] = std::bit_cast<double>(std::bit_cast<uint64_t>(value[i]) >> 29 << 29);
    return value;
}

// A container's size as the `int` that OpenGL and GLM count in.
template <class Range>
int count_of(const Range& range) {
    return static_cast<int>(std::size(range));
}

inline size_t area(ivec2 size) {
    return static_cast<size_t>(size.x) * static_cast<size_t>(size.y);
}

} // namespace lamina
