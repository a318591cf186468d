#pragma once

#include <lamina/io/scene_file/values.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina::scene_file {

// The list `lights`.
void add_lights(Scene& scene, const Value& list);

// The key `environment`. It comes after the lights, since the sky glows around the sun.
void read_environment(Scene& scene, const Value& value, const Path& folder);

} // namespace lamina::scene_file
