#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/math.hpp>

// How large a scene may be. Those of lights are in scene.hpp.
namespace lamina {

inline constexpr size_t max_triangles = 100'000'000;         // that a model's meshes hold; a line or a point is one too
inline constexpr size_t max_drawn_triangles = 1'000'000'000; // counting each mesh as often as it is placed
inline constexpr size_t max_objects = 1'000'000;
inline constexpr size_t max_nodes = 1'000'000;
inline constexpr size_t max_node_depth = 10'000;

// Finite, and so far inside a float's range that squares of distances are too.
template <glm::length_t N, class T>
bool in_range(glm::vec<N, T> value) {
    return all(lessThan(abs(value), glm::vec<N, T>(T(1e18))));
}

// `things` is a plural: "nodes".
inline void require_at_most(size_t limit, size_t count, std::string_view things) {
    if (count > limit) throw Error("{} {} are past the limit of {}", count, things, limit);
}

} // namespace lamina
