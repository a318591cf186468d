#pragma once

#include <lamina/base/files.hpp>
#include <lamina/graph/pass.hpp>

namespace lamina {

// Passes in order, each with its switch and its parameters.
class Pipeline {
public:
    struct Slot {
        std::string name;
        Stage stage;
        std::string description;
        std::unique_ptr<Pass> pass;
        bool enabled = true;
    };

    std::string name;
    std::vector<Slot> slots;

    Slot* find(std::string_view pass);
    void append(const PassType& type);

    // A pass that the pipeline lacks is put at the end of its stage. Disabling one is no error.
    void enable(std::string_view pass);
    void disable(std::string_view pass);

    // set("ssao.radius", "0.5"). A pass that the pipeline lacks keeps the value for when it is enabled.
    void set(std::string_view key, std::string_view value);

    // Lets every pass, also one that is off, add to the scene. Call it before making a Renderer.
    void prepare(Scene& scene) const;

private:
    Slot& find_or_insert(std::string_view pass);
};

// A built-in pipeline by name, or a TOML file. docs/pipelines.md has the format.
Pipeline load_pipeline(std::string_view name_or_file);

std::vector<std::string> builtin_pipelines();

} // namespace lamina
