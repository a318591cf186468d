#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina {

// Gives the scene the environment that `text` names, as `--env` takes it: `none`, `sky` (around the scene's first
// sun, and never black beside its lights), a level, R,G,B, a panorama's file, or a folder of six faces. Paths start at
// `folder`.
void set_environment(Scene& scene, std::string_view text, const Path& folder = {});

// The radiance, if `text` is `none`, a level or R,G,B.
std::optional<vec3> uniform_environment(std::string_view text);

// An HDR, EXR or ordinary image twice as wide as it is high, or a folder of six square ones whose names end in px, nx,
// py, ny, pz and nz; posx, negx and so on; or right, left, top, bottom, front and back.
Panorama load_panorama(const Path& path);

} // namespace lamina
