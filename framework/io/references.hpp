#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/scene.hpp>

// The files and images that a model refers to.
namespace lamina {

// The regular file that a model in `folder` means by `reference`, which may have been written on another machine:
// as a URI, with backslashes, in another letter case, below folders that aren't here, or without the folder of textures
// that it is in.
std::optional<Path> find_reference(const Path& folder, const std::string& reference);

struct ImageSource {
    std::string name;  // a reference to a file, unless `bytes` holds the image
    std::string bytes; // an image file's contents
    Image decoded;     // or its pixels
    std::string alpha; // a reference to a file whose alpha, or else brightness, cuts holes in it
};

// Decodes the images that the scene's objects use, on all cores; until then their indices are into `sources`.
// One that can't be read is a warning that names it, and its materials go without.
void load_images(Scene& scene, std::vector<ImageSource> sources, const Path& model);

} // namespace lamina
