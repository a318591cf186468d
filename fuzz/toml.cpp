// Pipeline files, which here are those that start with a comment, and scene files.
#include "fuzzing.hpp"

#include <lamina/app/scene_file.hpp>
#include <lamina/graph/pipeline.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    const Path file = as_file(bytes, "input.toml");
    bytes.starts_with('#') ? void(load_pipeline(file.string())) : void(load_scene_file(file));
}
