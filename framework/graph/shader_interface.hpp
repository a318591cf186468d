#pragma once

#include <lamina/graph/glsl_outline.hpp>
#include <lamina/graph/pass.hpp>
#include <lamina/scene/image.hpp>

namespace lamina {

// What shader files ask of lamina, by their declarations and `//@` annotations. docs/shaders.md has the rules.
struct ShaderInterface {
    struct Knob {
        std::string name;
        Parameter::Kind kind = Parameter::Kind::number;
        int components = 1;
        vec4 value{0};
        Range range;
        std::vector<std::string> choices;
        std::string help;
    };

    struct Picture {
        std::variant<Image, FloatImage> image;
        Format format = Format::RGBA8;
        int serial = 0; // no two that were loaded have the same
    };

    struct Input {
        Read read;
        std::shared_ptr<const Picture> picture; // then it reads no other pass's resource
        std::optional<Format> format;           // that an image's layout gives
        int frames = 1;                         // that a read of the previous frame needs
    };

    struct Output {
        std::string name; // in the shader
        std::string resource;
        std::optional<Format> format;
        std::optional<Size> size;
        Format usual_format = Format::RGBA16F; // for its type, where nothing else says
        size_t bytes = 0;                      // of a buffer
        int location = 0;
    };

    bool has_outputs = true; // shaders on meshes have none: they write what the step that they join writes
    std::vector<GlslOutline> files;
    std::vector<GlslOutline> includes;
    std::vector<Knob> knobs;
    std::vector<Input> inputs;
    std::vector<Output> outputs;
    std::optional<Stage> stage;
    std::optional<Size> threads;
    std::optional<float> reach;
    bool lit = false; // it includes common/lighting.glsl

    // In the user's own files.
    bool mentions(std::string_view word) const;
};

// Errors read `FILE:LINE: message`.
ShaderInterface read_interface(const std::vector<std::string>& files, bool has_outputs);

} // namespace lamina
