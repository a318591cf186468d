#pragma once

#include <lamina/base/files.hpp>
#include <lamina/base/math.hpp>

#include <assimp/scene.h>

namespace lamina {

// What is left to do, after Assimp's own work, to stand a model upright and in metres. `bytes` are those of its file.
dmat4 world_from_file(const aiScene& scene, const Path& path, std::string_view bytes);

} // namespace lamina
