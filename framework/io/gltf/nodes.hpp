#pragma once

#include <lamina/io/gltf/document.hpp>
#include <lamina/io/imported_model.hpp>
#include <lamina/io/model.hpp>
#include <lamina/scene/rig.hpp>

namespace lamina::gltf {

// A document's nodes, skins and animation as a rig.
struct Nodes {
    Nodes(const Document& document, const ModelChoice& choice);

    Rig rig;                          // whose skins are the document's
    std::vector<uint32_t> in_rig;     // by the document's node
    std::vector<uint32_t> weights_of; // the same: its entry in the rig's weights, unless they are always zero
    std::vector<int> shown;           // the nodes of the chosen scene, parents first
};

// Adds a rig node for each of a node's EXT_mesh_gpu_instancing, and returns them; without that extension, its own.
std::vector<uint32_t> add_instances(Nodes& nodes, const Document& document, int node);

} // namespace lamina::gltf
