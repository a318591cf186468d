#pragma once

#include <lamina/io/gltf/document.hpp>
#include <lamina/io/imported_model.hpp>

namespace lamina::gltf {

// Which of a mesh's UV sets a material's textures use, and how they are transformed.
struct UvMapping {
    int set = 0;
    mat3 transform{1};

    bool operator==(const UvMapping&) const = default;
};

// Adds the document's images and materials to `model`, and last the default material. Returns each one's mapping.
std::vector<UvMapping> read_materials(const Document& document, ImportedModel& model);

} // namespace lamina::gltf
