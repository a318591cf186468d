#pragma once

#include <lamina/io/imported_model.hpp>

namespace lamina::gltf {

// The default scene of a .gltf or .glb file, in its rest pose.
ImportedModel read(const Path& path);

} // namespace lamina::gltf
