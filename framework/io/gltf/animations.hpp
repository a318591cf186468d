#pragma once

#include <lamina/io/gltf/nodes.hpp>

namespace lamina::gltf {

// Gives the rig its morph weights, and the channels of the animation with that name or number. By default those are
// the first animation's, and of each later one that moves other nodes: exporters often write one for each object.
void add_animation(Nodes& nodes, const Document& document, const std::string& choice);

} // namespace lamina::gltf
