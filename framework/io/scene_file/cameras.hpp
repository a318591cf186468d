#pragma once

#include <lamina/io/settings.hpp>
#include <lamina/scene/camera.hpp>

namespace lamina::scene_file {

// The list `cameras`.
std::vector<Camera> cameras_of(const Value& list);

} // namespace lamina::scene_file
