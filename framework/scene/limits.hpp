#pragma once

#include <lamina/base/error.hpp>

// How large a scene may be. Those of lights are in scene.hpp.
namespace lamina {

inline constexpr size_t max_triangles = 100'000'000;         // that a model's meshes hold; a line or a point is one too
inline constexpr size_t max_drawn_triangles = 1'000'000'000; // counting each mesh as often as it is placed
inline constexpr size_t max_objects = 1'000'000;
inline constexpr size_t max_nodes = 1'000'000;
inline constexpr size_t max_node_depth = 10'000;

// `things` is a plural: "nodes".
inline void require_at_most(size_t limit, size_t count, std::string_view things) {
    if (count > limit) throw Error("{} {} are past the limit of {}", count, things, limit);
}

} // namespace lamina
