#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/mesh.hpp>

// The .vbo text format: a count of floats, then that many numbers, eight per vertex and three vertices per triangle.
namespace lamina {

// In the file's order, so that an array of them can go straight into a vertex buffer.
struct VboVertex {
    vec3 position;
    vec2 uv; // v = 0 is at the bottom, as in OpenGL; a Mesh has it at the top
    vec3 normal;

    bool operator==(const VboVertex&) const = default;
};

// Errors name the line, and those of read_vbo the file too.
std::vector<VboVertex> parse_vbo(std::string_view text);
std::vector<VboVertex> read_vbo(const Path& path);

// One vertex per line, with as many digits as it takes to read the same floats back.
std::string format_vbo(const std::vector<VboVertex>& vertices);

std::vector<VboVertex> vbo_vertices_of(const Mesh& mesh);
Mesh mesh_of(const std::vector<VboVertex>& vertices);

} // namespace lamina
