#pragma once

#include <lamina/platform/input.hpp>
#include <lamina/scene/camera.hpp>

namespace lamina {

inline constexpr const char* camera_help = "W A S D Q E   fly; Shift is faster\n"
                                           "right drag    look (or arrow keys)\n"
                                           "left drag     orbit, or look when flying\n"
                                           "middle drag   pan\n"
                                           "wheel         move closer";

// Moves the camera by what the user did in the last `seconds`. Speeds follow the scene's size.
void steer(Camera& camera, const Input& input, double seconds, double scene_size);

} // namespace lamina
