#pragma once

#include <lamina/scene/mesh.hpp>

#include <functional>

// Meshes made from formulas, with normals and UVs.
namespace lamina::shapes {

// `point` over the unit square, in `cells` quads. Its front is the side that sees u go right and v go up.
Mesh surface(ivec2 cells, const std::function<dvec3(dvec2 uv)>& point);

// A square from -1 to 1 in x and z that faces up, with UVs from 0 to `repeats`.
Mesh plane(float repeats = 1, int segments = 1);

// From -1 to 1.
Mesh box(int segments = 1);

// Of radius 1.
Mesh sphere(int segments = 48);

// Of radius 1, from -1 to 1 in y, with both ends closed.
Mesh cylinder(int segments = 48);

// A ring of radius 1 about the y axis, whose tube has a radius of 0.35.
Mesh torus(int segments = 48);

// Turns a profile of (radius, height) points, listed from the bottom up, about the y axis. A point that is listed
// twice makes a sharp edge.
Mesh lathe(const std::vector<vec2>& profile, int segments = 48);

// A round tube along `path`, which takes 0 to 1 and must not run straight anywhere.
Mesh tube(const std::function<dvec3(double)>& path, double radius, ivec2 cells);

// Gives a mesh that has UVs tangents as glTF has them: along u, with the bitangent towards the top of the image.
void add_tangents(Mesh& mesh);

} // namespace lamina::shapes
