#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina {

// Joins vertices that are exactly equal, and drops those that nothing uses. The indices must be in range.
void weld(Mesh& mesh);

// Gives a mesh normals that are smooth across its edges, except where faces meet at more than `crease_degrees`. Its
// vertices are split there. The indices must be in range.
void make_normals(Mesh& mesh, float crease_degrees);

} // namespace lamina
