#include <lamina/scene/solid.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <vector>

namespace lamina {
namespace {

// Every edge is walked as often one way as the other. Their hashes then cancel, and else all but never do.
bool is_closed(const std::vector<uint32_t>& corners) {
    const auto hash = [](uint32_t from, uint32_t to) {
        const std::array edge{from, to};
        return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&edge), sizeof edge});
    };
    size_t sum = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        const uint32_t next = corners[i % 3 == 2 ? i - 2 : i + 1];
        sum += hash(corners[i], next) - hash(next, corners[i]);
    }
    return sum == 0;
}

// For each vertex, one that stands for all that are connected to it.
std::vector<uint32_t> pieces_of(const std::vector<uint32_t>& corners, size_t vertex_count) {
    std::vector<uint32_t> parents(vertex_count);
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root_of = [&](uint32_t vertex) {
        while (parents[vertex] != vertex)
            vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (size_t i = 0; i < corners.size(); ++i) {
        const uint32_t root = root_of(corners[i - i % 3]);
        parents[root_of(corners[i])] = root;
    }
    for (uint32_t vertex = 0; vertex < vertex_count; ++vertex)
        parents[vertex] = root_of(vertex);
    return parents;
}

} // namespace

bool is_solid(std::span<const vec3> positions, std::span<const uint32_t> indices) {
    std::vector<uint32_t> corners(indices.size()); // with one number for all vertices in one place
    meshopt_generateShadowIndexBuffer(corners.data(), indices.data(), indices.size(), positions.data(),
                                      positions.size(), sizeof(vec3), sizeof(vec3));
    if (!is_closed(corners)) return false;
    const std::vector<uint32_t> pieces = pieces_of(corners, positions.size());
    std::vector<double> volumes(positions.size());
    for (size_t i = 0; i < corners.size(); i += 3) {
        const uint32_t piece = pieces[corners[i]];
        const auto arm = [&](size_t corner) { return dvec3(positions[corners[i + corner]]) - dvec3(positions[piece]); };
        volumes[piece] += dot(cross(arm(0), arm(1)), arm(2));
    }
    return std::ranges::all_of(volumes, [](double volume) { return volume >= 0; });
}

} // namespace lamina
