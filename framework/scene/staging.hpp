#pragma once

#include <lamina/scene/scene.hpp>

// Cameras, lights and exposure that suit a scene of any size and brightness.
namespace lamina {

// The environment and the sun of a model that brings no light.
inline const vec3 daylight_environment{0.42f, 0.52f, 0.68f};
Light daylight_sun();

// Looks at the whole of `bounds` from the front, a little to the right and above.
Camera framing_camera(const Bounds& bounds, double aspect, double fov = 35);

// What turns the scene's radiance into numbers near 1, well inside the range of 16-bit floats. It depends neither
// on the time nor on the view.
float base_exposure(const Scene& scene, const Bounds& bounds);

// The scene's lights, and `count` coloured, moving point lights spread through `bounds` that show beside them.
std::vector<Light> with_scattered_lamps(const Scene& scene, const Bounds& bounds, size_t count);

// The colour at `hue`, which goes once round the rainbow from 0 to 1.
vec3 rainbow(float hue, float saturation = 1);

} // namespace lamina
