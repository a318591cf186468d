#pragma once

#include <lamina/io/import/wavefront.hpp>
#include <lamina/io/imported_model.hpp>

#include <assimp/scene.h>

namespace lamina {

// Adds Assimp's materials to `model`, in their order, as Phong materials; and the images that they name.
void add_materials(ImportedModel& model, const aiScene& source, const WavefrontText& wavefront);

} // namespace lamina
