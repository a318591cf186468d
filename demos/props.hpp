#pragma once

#include <lamina/scene/mesh.hpp>

// Things to furnish demo scenes with. All but the knot stand on y = 0.
namespace lamina::demos {

// Adds the triangles of `part`. Both have normals and UVs.
void append(Mesh& mesh, const Mesh& part);

// A trefoil, about 1 in radius, in the xy plane.
Mesh knot(double thickness);

// 1 high.
Mesh vase();

// 1 in radius and `height` high, with a rounded edge of radius `bevel`.
Mesh plinth(float height, float bevel);

// A Tuscan column, 1 high.
Mesh column();

// The wall over a round arch that springs from x = -1 and x = 1, up to `top`, and 2 * `half_depth` thick. It goes on
// for `pier` to each side.
Mesh arch(double top, double half_depth, double pier);

} // namespace lamina::demos
