#pragma once

#include <lamina/base/files.hpp>
#include <lamina/graph/pass.hpp>

namespace lamina {

struct Value;

// The name that the renderer's own steps go by.
inline const std::string own_pass = "frame";

// A pipeline is `high` as it is written.
inline const std::vector<std::string> qualities{"low", "medium", "high"};

// Of a shader that is put after a pass of `stage`.
Stage stage_after(Stage stage);

// A shader file to be added as a pass: see shader_pass.hpp.
struct AddedShader {
    std::string file;
    std::string after; // a pass; empty for the end of the shader's stage

    bool operator==(const AddedShader&) const = default;
};

// Passes in order, each with its switch and its parameters.
class Pipeline {
public:
    struct Slot {
        std::string name;
        Stage stage;
        std::string description;
        std::unique_ptr<Pass> pass;
        bool enabled = true;
        Alignment alignment = pass->alignment();
    };

    // Changes to make on top of a scene's own.
    struct Preset {
        std::vector<std::pair<std::string, bool>> switches;
        std::vector<std::string> settings; // PASS.PARAMETER=VALUE
    };

    // A part of the frame, as `lamina study` tells it.
    struct Chapter {
        std::string title;
        std::string text;
        std::vector<std::string> passes;
        std::vector<std::string> shows; // resources that no step may have needed
    };

    std::string name;
    std::vector<Slot> slots;
    std::map<std::string, Preset> presets; // by quality
    std::vector<Chapter> chapters;

    Slot* find(std::string_view pass);
    void append(const PassType& type);

    // Puts a pass right after another, or where that would be. With none, at the end of its own stage.
    Slot& insert(const PassType& type, std::string_view after = {});
    void add(const AddedShader& shader);

    // One pass for each of a scene's shader sets.
    void add_shaders(const std::vector<ShaderSet>& sets);
    const std::vector<ShaderSet>& shader_sets() const { return shader_sets_; }

    // A pass that the pipeline lacks is put at the end of its stage. Disabling one is no error.
    void enable(std::string_view pass);
    void disable(std::string_view pass);

    // Throws, suggesting the nearest name, unless the pipeline or the program has such a pass.
    void require_known(std::string_view pass) const;

    // set("ssao.radius", "0.5"). A pass that the pipeline lacks keeps the value for when it is enabled.
    void set(std::string_view key, std::string_view value);

    // Lets every pass, also one that is off, add to the scene. Call it before making a Renderer.
    void prepare(Scene& scene) const;

private:
    Slot& find_or_insert(std::string_view pass);

    std::vector<ShaderSet> shader_sets_;
};

// A built-in pipeline by name, or a TOML file. docs/pipelines.md has the format.
Pipeline load_pipeline(std::string_view name_or_file);

std::vector<std::string> builtin_pipelines();

// The key `add` of a pipeline or scene file in `folder`.
std::vector<AddedShader> added_shaders(const Value& list, const Path& folder);

} // namespace lamina
