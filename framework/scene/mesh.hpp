#pragma once

#include <lamina/scene/bounds.hpp>

#include <vector>

namespace lamina {

// Triangles, counter-clockwise from the front. `uvs`, `tangents` and `colors` may be empty.
struct Mesh {
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;
    std::vector<vec4> tangents; // w is the bitangent's sign
    std::vector<vec4> colors;
    std::vector<uint32_t> indices;
};

Bounds bounds_of(const Mesh& mesh);

// Replaces the vertices by those listed, in that order. The indices are left to the caller.
void select_vertices(Mesh& mesh, const std::vector<uint32_t>& vertices);

// Throws if the arrays differ in length, an index is out of range or a number is not finite.
void validate(const Mesh& mesh);

// Makes a mesh from a file fit to draw: drops the triangles with a corner that is not finite and returns their count,
// and replaces missing or useless normals (by flat ones if there are none), tangents and UVs.
size_t repair(Mesh& mesh);

} // namespace lamina
