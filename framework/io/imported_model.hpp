#pragma once

#include <lamina/io/references.hpp>

namespace lamina {

// What a format's reader makes of a file, before its meshes are repaired and its images decoded.
struct ImportedModel {
    Scene scene;
    std::vector<ImageSource> images;
    std::vector<std::string> warnings;
    std::vector<std::string> files; // that another process has read for it

    // Each is kept once.
    void warn(const std::string& warning);
};

// The index of the name that `choice` is, or of which it is the number; none if it is empty. `kind` is for the error.
std::optional<int> chosen(std::string_view kind, const std::string& choice, std::vector<std::string> names);

// How `lamina-import` hands a model to the library. Both come from one build, so the layout is not a file format.
// Cameras and lights are left out.
std::string serialize(const ImportedModel& model);
ImportedModel deserialize(std::string_view bytes);

} // namespace lamina
