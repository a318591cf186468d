#pragma once

// What the examples have in common.
#include <lamina/app/demo.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/render/shaders.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace lamina::demos {

// A background against which black things show.
inline constexpr vec4 slate{0.13f, 0.15f, 0.19f, 1};

// In radians: 60° at first, and 30° more each second. It wraps, so that a float stays exact enough for ever.
inline float angle_at(double time) {
    return static_cast<float>(glm::radians(std::fmod(60 + 30 * time, 360)));
}

inline float aspect_of(const DemoFrame& frame) {
    const vec2 size = frame.target.size();
    return size.x / size.y;
}

} // namespace lamina::demos
