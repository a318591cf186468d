#pragma once

#include <lamina/scene/mesh.hpp>

#include <functional>

// Meshes made from formulas, with normals and UVs.
namespace lamina::shapes {

// `point` over the unit square, in `cells` quads. Its front is the side that sees u go right and v go up.
Mesh surface(ivec2 cells, const std::function<dvec3(dvec2 uv)>& point);

// A square from -1 to 1 in x and z that faces up, with UVs from 0 to `repeats`.
Mesh plane(float repeats = 1);

// From -1 to 1.
Mesh box();

// Of radius 1.
Mesh sphere(int segments = 48);

// Turns a profile of (radius, height) points, listed from the bottom up, about the y axis. A point that is listed
// twice makes a sharp edge.
Mesh lathe(const std::vector<vec2>& profile, int segments = 48);

// A round tube along `path`, which takes 0 to 1 and must not run straight anywhere.
Mesh tube(const std::function<dvec3(double)>& path, double radius, ivec2 cells);

} // namespace lamina::shapes
