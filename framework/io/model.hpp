#pragma once

#include <lamina/base/files.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina {

// Which of a file's alternatives to take, each by name or number. Empty means the default.
struct ModelChoice {
    std::string scene;
    std::string variant;
    std::string animation;

    bool operator==(const ModelChoice&) const = default;
};

// Reads glTF 2 through tinygltf, .vbo by itself, and every other format through Assimp. Errors and warnings name the
// file. The scene is in its rest pose.
Scene load_model(const Path& path, const ModelChoice& choice = {});

} // namespace lamina
