#pragma once

#include <lamina/app/demo.hpp>
#include <lamina/base/files.hpp>

// Scene files. docs/scenes.md has the format, and io/scene_file/ reads the parts that need no pipeline.
namespace lamina {

struct SceneFile {
    StagedScene staged;
    bool has_environment = false; // if not, it wants the daylight that a model gets
};

SceneFile load_scene_file(const Path& path);

// A demo for each file in assets/scenes.
std::vector<DemoType> builtin_scenes();

} // namespace lamina
