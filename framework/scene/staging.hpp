#pragma once

#include <lamina/scene/scene.hpp>

// Cameras, lights and exposure that suit a scene of any size and brightness.
namespace lamina {

// The sun of a model that brings no light.
Light daylight_sun();

// A sky with thin clouds over plain ground, bright enough to go with that sun. It glows around `to_sun`, and turns
// towards sunset as that sinks, but leaves the sun's own light to a directional light.
std::shared_ptr<const Panorama> daylight_sky(vec3 to_sun = -daylight_sun().direction);

// Looks at the whole of `bounds` from the front, a little to the right and above.
Camera framing_camera(const Bounds& bounds, double aspect, double fov = 35);

// Beside a scene's own lights, of whatever strength, a sky of this share of their white fills the shadows.
inline constexpr float sky_fill = 0.25f;

// What the scene's lights cast on a typical lit surface, in lux.
double illuminance_of_lights(const Scene& scene, const Bounds& bounds);

// What turns the scene's radiance into numbers near 1, well inside the range of 16-bit floats. It depends on
// the view not at all, and on the time only through a rig's pose.
float base_exposure(const Scene& scene, const Bounds& bounds);

double usual_lamp_range(const Bounds& bounds);

// The scene's lights, and `count` coloured, moving point lights spread through `bounds` that show beside them. With no
// `radius` they have the usual range, and less where they are very many.
std::vector<Light> with_scattered_lamps(const Scene& scene, const Bounds& bounds, size_t count, double radius = 0);

// Puts `count` perforated screens across the whole view, just before the scene or before an eye in it. Each adds a
// layer of fragments that neither culling nor sorting can save, since all of it can be seen.
void add_screens(Scene& scene, const Camera& camera, double aspect, int count);

// The colour at `hue`, which goes once round the rainbow from 0 to 1.
vec3 rainbow(float hue, float saturation = 1);

} // namespace lamina
