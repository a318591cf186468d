#pragma once

#include <lamina/gl/sampler.hpp>
#include <lamina/gl/shader_source.hpp>
#include <lamina/gl/texture.hpp>
#include <lamina/gl/uniform.hpp>

namespace lamina::gl {

struct ProgramSource {
    std::vector<ShaderSource> stages;
    std::vector<std::string> outputs; // fragment outputs in the order of the colour targets; may be left empty
    bool relays_uniforms = false;     // see uniform_relay.hpp; only for a vertex and a fragment shader
};

// A linked program as the driver stores it.
struct ProgramBinary {
    unsigned format = 0;
    std::string bytes;
};

// Linked shaders, with their uniforms and the textures and buffers that they read, all by name.
// A name that the compiler found no use for is accepted and ignored. One that the source never mentions is an error.
class Program : public Object {
public:
    // Something that the program needs to have bound.
    struct Input {
        enum class Kind { sampler, shadow_sampler, buffer_sampler, image, uniform_block, storage_block };
        Kind kind;
        unsigned slot;        // the texture unit, image unit or binding point
        unsigned type = 0;    // as the shader declares it
        unsigned object = 0;  // the bound texture or buffer
        unsigned sampler = 0; // for an image, its format
        int level = 0;
    };

    // Errors and warnings read `FILE:LINE: message`. A binary that the driver accepts saves the compiling.
    explicit Program(ProgramSource source, const ProgramBinary& binary = {});
    Program(std::string_view vertex_text, std::string_view fragment_text);

    void set(const std::string& name, const Uniform& value);

    // What is bound must live until the last draw that uses it.
    void bind(const std::string& name, const Texture& texture, const Sampler& sampler);
    void bind(const std::string& name, const Texture& texture, int level = 0); // an image, or a buffer's texture
    void bind(const std::string& name, const Buffer& buffer);

    // For a program that goes on to another user.
    void unbind_all();

    // Throws if it uses a uniform that has no value, from its declaration or from set().
    void require_values(const std::vector<std::string>& on_offer) const;

    bool uses(const std::string& uniform) const { return uniforms_.contains(uniform); }
    const std::map<std::string, Input>& inputs() const { return inputs_; }

    int attribute_location(const std::string& name) const;
    int output_location(const std::string& name) const; // -1 if there is no such output

    bool came_from_binary() const { return came_from_binary_; }
    ProgramBinary binary() const;

    // The file of the last stage, which is how messages name the program.
    const std::string& name() const { return source_.stages.back().files().front(); }

    // Makes it current with all that is bound to it. Draws call this.
    void use() const;

private:
    struct Variable {
        int location;
        unsigned type;
        bool was_set = false;
    };

    void link();
    void list_uniforms();
    void list_blocks(unsigned interface, Input::Kind kind);
    void require_mention(const std::string& name);
    Input* find_input(const std::string& name);
    std::optional<ShaderSource::Declaration> declaration_of(const std::string& uniform) const;
    std::string place_of(const std::string& uniform) const;

    ProgramSource source_;
    std::map<std::string, Variable> uniforms_;
    std::map<std::string, Input> inputs_;
    std::vector<std::string> unused_;
    bool came_from_binary_ = false;
};

} // namespace lamina::gl
