#pragma once

#include <lamina/scene/mesh.hpp>

#include <assimp/mesh.h>

namespace lamina {

// Assimp's own validation refuses point clouds and harmless flaws, so what its steps rely on is checked here.
void check_indices(const aiMesh& source);

// One mesh each for its triangles, its lines and its points, if it has those. With no faces it is a point cloud.
std::vector<Mesh> meshes_of(const aiMesh& source);

} // namespace lamina
