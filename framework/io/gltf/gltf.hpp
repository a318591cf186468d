#pragma once

#include <lamina/io/imported_model.hpp>
#include <lamina/io/model.hpp>

namespace lamina::gltf {

// One scene of a .gltf or .glb file. All of it is mounted on one rig, and is in its place only after settle().
// Empty for glTF 1.
std::optional<ImportedModel> read(const Path& path, const ModelChoice& choice);

} // namespace lamina::gltf
