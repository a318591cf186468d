#pragma once

#include <lamina/io/gltf/document.hpp>
#include <lamina/scene/bending.hpp>

namespace lamina::gltf {

// How a node uses a primitive. Joints and morph targets are read only where they are used.
struct Bent {
    bool by_skin = false;
    bool by_targets = false;
};

struct Geometry {
    Mesh mesh;
    std::shared_ptr<const Bendable> bendable; // null if nothing bends it
    size_t joints_needed = 0;                 // of a skin
};

// Triangles, lines or points, by the accessors' counts alone.
size_t primitive_count(const Document& document, const tinygltf::Primitive& primitive);

// Strips, fans and loops become lists.
Geometry read_primitive(const Document& document, const tinygltf::Primitive& primitive, Bent bent);

} // namespace lamina::gltf
