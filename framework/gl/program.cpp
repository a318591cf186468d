#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/glsl_types.hpp>
#include <lamina/gl/program.hpp>
#include <lamina/gl/uniform_relay.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <array>

namespace lamina::gl {
namespace {

using Kind = Program::Input::Kind;

template <class Get>
int property(Get get, unsigned id, GLenum name) {
    int value = 0;
    get(id, name, &value);
    return value;
}

template <class Get, class GetLog>
std::string log_of(Get get, GetLog get_log, unsigned id) {
    std::string text(static_cast<size_t>(property(get, id, GL_INFO_LOG_LENGTH)), '\0');
    int length = 0;
    get_log(id, count_of(text), &length, text.data());
    return std::string(trim(text.substr(0, static_cast<size_t>(length))));
}

// Dear ImGui restores the program that it found current, which must not be a deleted one.
void destroy(unsigned program) {
    glUseProgram(0);
    glDeleteProgram(program);
}

Object shader_of(ShaderStage stage, const std::string& text) {
    constexpr std::array<GLenum, 6> types{GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                          GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
    Object shader(glCreateShader(types[static_cast<size_t>(stage)]), [](unsigned id) { glDeleteShader(id); });
    const char* letters = text.c_str();
    glShaderSource(shader.id(), 1, &letters, nullptr);
    glCompileShader(shader.id());
    return shader;
}

Object compile(const ShaderSource& source) {
    Object shader = shader_of(source.stage(), source.text());
    const std::string messages = source.locate(log_of(glGetShaderiv, glGetShaderInfoLog, shader.id()));
    if (property(glGetShaderiv, shader.id(), GL_COMPILE_STATUS) == GL_FALSE) throw Error("{}", messages);
    if (!messages.empty()) log::note("{}", messages);
    return shader;
}

std::vector<std::string> resource_names(unsigned program, GLenum interface) {
    int count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    std::vector<std::string> names;
    for (int index = 0; index < count; ++index) {
        std::array<char, 256> name{};
        glGetProgramResourceName(program, interface, static_cast<GLuint>(index), name.size(), nullptr, name.data());
        names.emplace_back(name.data());
    }
    return names;
}

bool links(unsigned program, const std::vector<Object>& shaders) {
    for (const Object& shader : shaders)
        glAttachShader(program, shader.id());
    glLinkProgram(program);
    for (const Object& shader : shaders)
        glDetachShader(program, shader.id());
    return property(glGetProgramiv, program, GL_LINK_STATUS) == GL_TRUE;
}

// For a program that has been linked from these stages, and so knows which uniforms are in use.
std::vector<Object> relaying_shaders(unsigned program, const std::vector<ShaderSource>& stages) {
    std::map<std::string, int> lengths;
    for (unsigned index = 0; const std::string& name : resource_names(program, GL_UNIFORM)) {
        glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_SIZE, &lengths[name.substr(0, name.find('['))]);
        ++index;
    }
    const RelayedSources relayed = with_uniforms_relayed(stages.front(), stages.back(), lengths);
    std::vector<Object> shaders;
    shaders.push_back(shader_of(ShaderStage::vertex, relayed.vertex));
    shaders.push_back(shader_of(ShaderStage::fragment, relayed.fragment));
    return shaders;
}

// Sets the uniform at `location`, and is false if its type is another.
struct Upload {
    unsigned program;
    int location;
    GLenum type;

    template <class Value>
    bool operator()(const Value& value) const {
        return send(&value, 1);
    }
    template <class Value>
    bool operator()(const std::vector<Value>& values) const {
        return send(values.data(), count_of(values));
    }
    bool operator()(bool value) const { return (*this)(value ? 1 : 0); }

    template <class Function, class... Args>
    bool call(bool matches, Function function, Args... args) const {
        if (matches) function(program, location, args...);
        return matches;
    }
    template <class Value>
    static auto* floats(const Value* values) {
        return reinterpret_cast<const float*>(values);
    }
    bool send(const int* v, int n) const { return call(type == GL_INT || type == GL_BOOL, glProgramUniform1iv, n, v); }
    bool send(const ivec2* v, int n) const { return call(type == GL_INT_VEC2, glProgramUniform2iv, n, &v->x); }
    bool send(const ivec3* v, int n) const { return call(type == GL_INT_VEC3, glProgramUniform3iv, n, &v->x); }
    bool send(const ivec4* v, int n) const { return call(type == GL_INT_VEC4, glProgramUniform4iv, n, &v->x); }
    bool send(const float* v, int n) const { return call(type == GL_FLOAT, glProgramUniform1fv, n, v); }
    bool send(const vec2* v, int n) const { return call(type == GL_FLOAT_VEC2, glProgramUniform2fv, n, floats(v)); }
    bool send(const vec3* v, int n) const { return call(type == GL_FLOAT_VEC3, glProgramUniform3fv, n, floats(v)); }
    bool send(const vec4* v, int n) const { return call(type == GL_FLOAT_VEC4, glProgramUniform4fv, n, floats(v)); }
    bool send(const mat3* v, int n) const {
        return call(type == GL_FLOAT_MAT3, glProgramUniformMatrix3fv, n, GLboolean{}, floats(v));
    }
    bool send(const mat4* v, int n) const {
        return call(type == GL_FLOAT_MAT4, glProgramUniformMatrix4fv, n, GLboolean{}, floats(v));
    }
};

} // namespace

Program::Program(ProgramSource source, const ProgramBinary& binary)
    : Object(glCreateProgram(), destroy), source_(std::move(source)) {
    if (!binary.bytes.empty()) {
        glProgramBinary(id(), binary.format, binary.bytes.data(), count_of(binary.bytes));
        came_from_binary_ = property(glGetProgramiv, id(), GL_LINK_STATUS) == GL_TRUE;
    }
    if (!came_from_binary_) link();
    list_uniforms();
    list_blocks(GL_UNIFORM_BLOCK, Kind::uniform_block);
    list_blocks(GL_SHADER_STORAGE_BLOCK, Kind::storage_block);
}

Program::Program(std::string_view vertex_text, std::string_view fragment_text)
    : Program(ProgramSource{.stages = {{ShaderStage::vertex, {"vertex shader", std::string(vertex_text)}},
                                       {ShaderStage::fragment, {"fragment shader", std::string(fragment_text)}}}}) {}

void Program::link() {
    std::vector<Object> shaders;
    std::vector<std::string> files;
    for (const ShaderSource& stage : source_.stages) {
        shaders.push_back(compile(stage));
        files.push_back(stage.files().front());
    }
    for (unsigned location = 0; const std::string& output : source_.outputs)
        glBindFragDataLocation(id(), location++, output.c_str());
    glProgramParameteri(id(), GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    if (!links(id(), shaders))
        throw Error("{}: {}", join(files, " + "), log_of(glGetProgramiv, glGetProgramInfoLog, id()));
    // A shader may leave no room for more inputs, or size an array by a name that only it knows.
    if (source_.relays_uniforms && !links(id(), relaying_shaders(id(), source_.stages))) links(id(), shaders);
}

void Program::list_uniforms() {
    unsigned textures = 0;
    unsigned images = 0;
    for (unsigned index = 0; std::string name : resource_names(id(), GL_UNIFORM)) {
        constexpr std::array<GLenum, 2> wanted{GL_LOCATION, GL_TYPE};
        std::array<int, 2> values{};
        glGetProgramResourceiv(id(), GL_UNIFORM, index++, 2, wanted.data(), 2, nullptr, values.data());
        const Variable variable{values[0], static_cast<unsigned>(values[1])};
        if (variable.location < 0) continue; // a member of a block
        if (name.ends_with("[0]")) name.resize(name.size() - 3);
        if (const std::optional<Kind> kind = input_kind(variable.type)) {
            const Input input{*kind, *kind == Kind::image ? images++ : textures++, variable.type};
            glProgramUniform1i(id(), variable.location, static_cast<int>(input.slot));
            inputs_.emplace(name, input);
        } else {
            uniforms_.emplace(name, variable);
        }
    }
}

void Program::list_blocks(unsigned interface, Kind kind) {
    for (unsigned index = 0; const std::string& name : resource_names(id(), interface)) {
        (kind == Kind::uniform_block ? glUniformBlockBinding : glShaderStorageBlockBinding)(id(), index, index);
        inputs_.emplace(name, Input{kind, index++});
    }
}

void Program::require_mention(const std::string& name) {
    if (std::ranges::count(unused_, name) > 0) return;
    const std::string identifier = name.substr(0, name.find_first_of(".["));
    if (std::ranges::any_of(source_.stages, [&](const ShaderSource& stage) { return stage.mentions(identifier); }))
        return unused_.push_back(name);
    std::vector<std::string> known;
    for (const auto& uniform : uniforms_)
        known.push_back(uniform.first);
    for (const auto& input : inputs_)
        known.push_back(input.first);
    throw Error("{}: {}", this->name(), unknown_name("uniform", name, known).what());
}

std::optional<ShaderSource::Declaration> Program::declaration_of(const std::string& uniform) const {
    for (const ShaderSource& stage : source_.stages)
        if (auto declaration = stage.declaration_of(uniform.substr(0, uniform.find_first_of(".[")))) return declaration;
    return std::nullopt;
}

std::string Program::place_of(const std::string& uniform) const {
    const std::optional<ShaderSource::Declaration> declaration = declaration_of(uniform);
    return declaration ? declaration->place : name();
}

void Program::set(const std::string& name, const Uniform& value) {
    const auto found = uniforms_.find(name);
    if (found == uniforms_.end()) return require_mention(name);
    if (!std::visit(Upload{id(), found->second.location, found->second.type}, value))
        throw Error("{}: the uniform '{}' is declared with another type than it is given; declare it as {}",
                    place_of(name), name, glsl_type_of(value));
    found->second.was_set = true;
}

void Program::require_values(const std::vector<std::string>& on_offer) const {
    for (const auto& [uniform, variable] : uniforms_) {
        const auto declaration = variable.was_set ? std::nullopt : declaration_of(uniform);
        if (!declaration || declaration->has_value) continue;
        const std::string nearest = nearest_name(uniform, on_offer);
        throw Error("{}: nothing sets the uniform '{}'; {}", declaration->place, uniform,
                    nearest.empty() ? "give it a value where it is declared" : "did you mean '" + nearest + "'?");
    }
}

void Program::unbind_all() {
    for (auto& input : inputs_)
        input.second.object = 0;
}

Program::Input* Program::find_input(const std::string& name) {
    if (const auto found = inputs_.find(name); found != inputs_.end()) return &found->second;
    require_mention(name);
    return nullptr;
}

void Program::bind(const std::string& name, const Texture& texture, const Sampler& sampler) {
    if (Input* input = find_input(name)) {
        const bool is_sampler = input->kind == Kind::sampler || input->kind == Kind::shadow_sampler;
        if (!is_sampler || !fits(input->type, texture.shape()))
            throw Error("{}: '{}' is a texture ({}): declare it as {}", place_of(name), name, texture.shape().text(),
                        glsl_type_of(texture.shape(), "sampler"));
        *input = {input->kind, input->slot, input->type, texture.id(), sampler.id()};
    }
}

void Program::bind(const std::string& name, const Texture& texture, int level) {
    if (Input* input = find_input(name)) {
        if (input->kind != Kind::image && input->kind != Kind::buffer_sampler)
            throw Error("{}: '{}' must be declared as an image or a samplerBuffer", place_of(name), name);
        if (input->kind == Kind::image && !fits(input->type, texture.shape()))
            throw Error("{}: '{}' is a texture ({}): declare it as {}", place_of(name), name, texture.shape().text(),
                        glsl_type_of(texture.shape(), "image"));
        const unsigned format = info(texture.shape().format).internal_format;
        *input = {input->kind, input->slot, input->type, texture.id(), format, level};
    }
}

void Program::bind(const std::string& name, const Buffer& buffer) {
    if (Input* input = find_input(name)) {
        if (input->kind != Kind::uniform_block && input->kind != Kind::storage_block)
            throw Error("{}: '{}' is a buffer: declare it as a samplerBuffer, or a uniform or storage block",
                        place_of(name), name);
        input->object = buffer.id();
    }
}

int Program::attribute_location(const std::string& name) const {
    const int location = glGetAttribLocation(id(), name.c_str());
    if (location >= 0) return location;
    throw Error("{}: {}", source_.stages.front().files().front(),
                unknown_name("vertex input", name, resource_names(id(), GL_PROGRAM_INPUT)).what());
}

int Program::output_location(const std::string& name) const {
    return glGetFragDataLocation(id(), name.c_str());
}

ProgramBinary Program::binary() const {
    ProgramBinary result;
    result.bytes.resize(static_cast<size_t>(property(glGetProgramiv, id(), GL_PROGRAM_BINARY_LENGTH)));
    glGetProgramBinary(id(), count_of(result.bytes), nullptr, &result.format, result.bytes.data());
    return result;
}

void Program::use() const {
    glUseProgram(id());
    for (const auto& [input_name, input] : inputs_) {
        if (input.object == 0) throw Error("{}: nothing is bound to '{}'", place_of(input_name), input_name);
        switch (input.kind) {
        case Kind::sampler:
        case Kind::shadow_sampler: glBindSampler(input.slot, input.sampler); [[fallthrough]];
        case Kind::buffer_sampler: glBindTextureUnit(input.slot, input.object); break;
        case Kind::image:
            glBindImageTexture(input.slot, input.object, input.level, GL_TRUE, 0, GL_READ_WRITE, input.sampler);
            break;
        case Kind::uniform_block: glBindBufferBase(GL_UNIFORM_BUFFER, input.slot, input.object); break;
        case Kind::storage_block: glBindBufferBase(GL_SHADER_STORAGE_BUFFER, input.slot, input.object); break;
        }
    }
}

} // namespace lamina::gl
