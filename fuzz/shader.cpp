// Shader text, as far as lamina reads it itself. What follows a form feed is the file that every include finds.
#include "fuzzing.hpp"

#include <lamina/graph/shader_knob.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    const size_t end = std::min(bytes.find('\f'), bytes.size());
    const gl::ShaderFile file{"own.frag", std::string(bytes.substr(0, end))};
    const gl::ShaderSource source(gl::ShaderStage::fragment, file, {}, [&](const std::string& name, const auto&) {
        return gl::ShaderFile{name.substr(0, 1), std::string(bytes.substr(end))};
    });
    source.declaration_of("amount");
    source.mentions("main");

    leading_comment(file.text);
    const GlslOutline outline(file);
    outline.loose_annotations();
    outline.rewritten({{"main", "other"}}, outline.functions_beyond({"main"}));
    for (const GlslOutline::Declaration& declaration : outline.declarations())
        if (declaration.is("uniform")) knob_of(declaration);
}
