#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina {

// Gives each point of a cloud the normal of the plane that fits its neighbours best, pointing to either side; or zero
// where they lie in none. Without normals or colours, a cloud would be a flat silhouette.
void fit_normals(Mesh& cloud);

} // namespace lamina
