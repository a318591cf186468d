#pragma once

#include <lamina/io/references.hpp>

namespace lamina {

// What a format's reader makes of a file, before its meshes are repaired and its images decoded.
struct ImportedModel {
    Scene scene;
    std::vector<ImageSource> images;
    std::vector<std::string> warnings;

    // Each is kept once.
    void warn(const std::string& warning);
};

// How `lamina-import` hands a model to the library. Both come from one build, so the layout is not a file format.
// Cameras and lights are left out.
std::string serialize(const ImportedModel& model);
ImportedModel deserialize(std::string_view bytes);

} // namespace lamina
