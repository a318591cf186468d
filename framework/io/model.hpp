#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina {

// Reads glTF through tinygltf, .vbo by itself, and every other format through Assimp. Errors and warnings name the
// file.
Scene load_model(const Path& path);

} // namespace lamina
