#pragma once

#include <lamina/io/gltf/accessors.hpp>

#include <optional>

namespace lamina::gltf {

// What KHR_draco_mesh_compression holds for one primitive.
struct DracoPrimitive {
    std::optional<std::vector<uint32_t>> triangles; // none in a point cloud
    std::map<std::string, Accessor> attributes;
    std::deque<std::string> storage; // which they point into
};

// Empty if the primitive is not compressed.
DracoPrimitive decode_draco(const Document& document, const tinygltf::Primitive& primitive);

} // namespace lamina::gltf
