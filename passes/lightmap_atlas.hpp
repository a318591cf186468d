#pragma once

#include <lamina/scene/scene.hpp>

namespace lamina {

// Gives each object that can be lightmapped a mesh of its own, with `lightmap_uvs` into one atlas, and sets
// `lightmap_size`. Texels are equally large everywhere.
void lay_out_lightmap(Scene& scene);

} // namespace lamina
