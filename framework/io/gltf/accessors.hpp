#pragma once

#include <lamina/io/gltf/document.hpp>

namespace lamina::gltf {

std::string_view view_bytes(const Document& document, int view);

// An accessor's elements, of any component type, interleaved or sparse. Components that it lacks are (0, 0, 0, 1).
std::vector<vec4> read_vectors(const Document& document, int accessor);
std::vector<uint32_t> read_indices(const Document& document, int accessor);

} // namespace lamina::gltf
