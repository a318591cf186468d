#pragma once

#include <lamina/io/gltf/document.hpp>
#include <lamina/io/gltf/json.hpp>

namespace lamina::gltf {

// Fills `document.view_bytes`: from files in `folder`, from data URIs, from a GLB's `binary` chunk, or by decoding
// EXT_meshopt_compression.
void load_views(Document& document, const std::vector<Reference>& buffers, std::string_view binary, const Path& folder);

// With the bytes of those that the file itself holds.
std::vector<ImageSource> image_sources_of(const Document& document, const std::vector<Reference>& images);

} // namespace lamina::gltf
