#pragma once

#include <lamina/scene/bounds.hpp>

#include <vector>

namespace lamina {

enum class Topology {
    triangles,
    lines, // each two indices are the ends of one
    points,
    billboards,         // each index is the centre of a quad that faces the eye
    upright_billboards, // each is the foot of a quad that turns about the vertical only
};

// Triangles are counter-clockwise from the front. All but `positions`, `normals` and `indices` may be empty.
struct Mesh {
    // Fewer triangles of the same vertices.
    struct Level {
        std::vector<uint32_t> indices;
        float error = 0; // how far its surface is from the mesh's
    };
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;
    std::vector<vec4> tangents; // w is the bitangent's sign
    std::vector<vec4> colors;
    std::vector<vec2> lightmap_uvs;
    std::vector<vec2> second_uvs;
    std::vector<uint32_t> rig_vertices; // if a rig bends the mesh: which of the rig's vertices each one follows
    std::vector<uint32_t> indices;
    Topology topology = Topology::triangles;
    float point_size = 0; // the width of its points, which are drawn 2 to 64 pixels wide

    std::vector<Level> levels; // ever coarser

    // How many indices make a triangle, a line or a point.
    uint32_t corners() const { return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1; }

    bool has_billboards() const { return topology == Topology::billboards || topology == Topology::upright_billboards; }
};

// Makes `mesh` one of billboards, and adds one. Its size is kept in `uvs`.
void add_billboard(Mesh& mesh, vec3 position, vec2 size, vec4 color = vec4(1), bool upright = false);

Bounds bounds_of(const Mesh& mesh);
Bounds bounds_of(const Mesh& mesh, size_t vertex); // a point, or all that a billboard sweeps

// Replaces the vertices by those listed, in that order. The indices are left to the caller, and `levels` are dropped.
void select_vertices(Mesh& mesh, const std::vector<uint32_t>& vertices);

// Throws if the arrays differ in length, an index is out of range or a number is not finite.
void validate(const Mesh& mesh);

// Gives each vertex whose normal is missing or zero the mean of its triangles' normals.
void fill_in_normals(Mesh& mesh);

// Makes a mesh from a file fit to draw: drops the primitives with a corner that is not finite and returns their count,
// and replaces missing or useless normals (by flat ones if there are none), tangents and UVs.
size_t repair(Mesh& mesh);

} // namespace lamina
