#pragma once

#include <lamina/io/gltf/document.hpp>
#include <lamina/io/imported_model.hpp>

namespace lamina::gltf {

// The extensions of materials and textures that read_materials() knows.
std::vector<std::string_view> material_extensions();

// Adds the document's materials to `model` in their order, and last the default material. A map's image is its number
// in the document.
void read_materials(const Document& document, ImportedModel& model);

} // namespace lamina::gltf
