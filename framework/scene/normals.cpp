#include <lamina/scene/normals.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace lamina {
namespace {

// Each corner's triangle's normal, and in w the corner's angle. Degenerate triangles get zeros.
std::vector<vec4> corner_normals(const Mesh& mesh) {
    std::vector<vec4> normals;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto at = [&](size_t step) {
            return dvec3(mesh.positions[mesh.indices[corner / 3 * 3 + (corner + step) % 3]]);
        };
        const dvec3 across = cross(at(1) - at(0), at(2) - at(0));
        const vec4 normal(normalize(across), std::atan2(length(across), dot(at(1) - at(0), at(2) - at(0))));
        normals.push_back(is_finite(normal) ? normal : vec4(0));
    }
    return normals;
}

// At the tip of a fan, a sample of the faces keeps the time from growing with the square of their count.
vec3 smoothed(vec4 own, std::span<const uint32_t> corners, const std::vector<vec4>& normals, float least_cosine) {
    constexpr size_t most_faces = 64;
    vec3 sum = vec3(own) * 1e-7f;
    for (size_t i = 0; i < corners.size(); i += corners.size() / most_faces + 1)
        if (const vec4 other = normals[corners[i]]; dot(vec3(other), vec3(own)) >= least_cosine)
            sum += vec3(other) * other.w;
    return sum == vec3(0) ? vec3(0, 1, 0) : normalize(sum);
}

} // namespace

void make_normals(Mesh& mesh, float crease_degrees) {
    if (mesh.indices.empty()) return;
    const std::vector<vec4> normals = corner_normals(mesh);
    std::vector<uint32_t> places(mesh.indices.size()); // equal for corners at the same position
    meshopt_generateShadowIndexBuffer(places.data(), mesh.indices.data(), places.size(), mesh.positions.data(),
                                      mesh.positions.size(), sizeof(vec3), sizeof(vec3));
    std::vector<uint32_t> corners(places.size());
    std::iota(corners.begin(), corners.end(), 0U);
    std::ranges::stable_sort(corners, {}, [&](uint32_t corner) { return places[corner]; });

    struct Vertex {
        uint32_t original;
        vec3 normal;
    };
    std::vector<Vertex> split(corners.size());
    const float least_cosine = std::cos(glm::radians(crease_degrees));
    for (auto first = corners.begin(); first != corners.end();) {
        const auto end =
            std::find_if(first, corners.end(), [&](uint32_t corner) { return places[corner] != places[*first]; });
        for (const std::span together(first, end); first != end; ++first)
            split[*first] = {mesh.indices[*first], smoothed(normals[*first], together, normals, least_cosine)};
    }

    std::vector<uint32_t> originals(meshopt_generateVertexRemap(mesh.indices.data(), nullptr, split.size(),
                                                                split.data(), split.size(), sizeof(Vertex)));
    std::vector<vec3> vertex_normals(originals.size());
    for (size_t corner = 0; corner < split.size(); ++corner) {
        originals[mesh.indices[corner]] = split[corner].original;
        vertex_normals[mesh.indices[corner]] = split[corner].normal;
    }
    mesh.normals.clear();
    select_vertices(mesh, originals);
    mesh.normals = std::move(vertex_normals);
}

void weld(Mesh& mesh) {
    std::vector<meshopt_Stream> streams;
    const auto add = [&](const auto& values) {
        if (!values.empty()) streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
    };
    add(mesh.positions);
    add(mesh.normals);
    add(mesh.uvs);
    add(mesh.colors);
    add(mesh.tangents);
    add(mesh.lightmap_uvs);
    add(mesh.second_uvs);
    add(mesh.rig_vertices);
    std::vector<uint32_t> renumbered(mesh.positions.size());
    std::vector<uint32_t> kept(meshopt_generateVertexRemapMulti(renumbered.data(), mesh.indices.data(),
                                                                mesh.indices.size(), renumbered.size(), streams.data(),
                                                                streams.size()));
    for (uint32_t& index : mesh.indices) {
        kept[renumbered[index]] = index;
        index = renumbered[index];
    }
    select_vertices(mesh, kept);
}

} // namespace lamina
