#pragma once

#include <lamina/gl/shader_source.hpp>

#include <set>

namespace lamina {

// What a GLSL file declares at its top level. Nothing is checked: that is left to the compiler.
class GlslOutline {
public:
    struct Declaration {
        enum class Kind { variable, function, block };
        Kind kind = Kind::variable;
        std::string name;
        std::string type;
        std::set<std::string> qualifiers;          // "uniform", "out", "struct" ...
        std::map<std::string, std::string> layout; // "rgba8", "location" ...
        bool is_array = false;
        bool is_conditional = false;                     // it stands within an #if
        std::vector<std::string> value;                  // the tokens after `=`
        std::vector<std::vector<std::string>> arguments; // of a function, each as tokens
        std::optional<std::string> annotation;
        std::string place; // FILE:LINE
        size_t first_token = 0;
        size_t end_token = 0;

        bool is(const std::string& qualifier) const { return qualifiers.contains(qualifier); }
    };

    // The text after `//@`.
    struct Annotation {
        std::string text;
        std::string place;
    };

    explicit GlslOutline(gl::ShaderFile file);

    const gl::ShaderFile& file() const { return file_; }
    const std::vector<Declaration>& declarations() const { return declarations_; }

    // Those on no declaration's line.
    std::vector<Annotation> loose_annotations() const;

    bool mentions(std::string_view word) const;
    bool declares(std::string_view name) const;

    // FILE:LINE of a statement whose brackets are still open at the end. A compiler would blame the next file.
    std::optional<std::string> unclosed() const;

    // The functions that neither `roots`, nor any macro or variable, lead to.
    std::set<std::string> functions_beyond(std::set<std::string> roots) const;

    // The text without the declarations of `removed`, and with other names. Every line keeps its number.
    std::string rewritten(const std::map<std::string, std::string>& renamed,
                          const std::set<std::string>& removed) const;

private:
    struct Token {
        std::string text;
        size_t offset = 0;
        int line = 1;
        bool in_directive = false;
        bool is_conditional = false;
    };

    void read_tokens();
    size_t end_of_statement(size_t first) const;
    void read_statement(size_t first, size_t end);
    std::optional<std::string> take_annotation(int first_line, int last_line);
    std::string place_of(int line) const;

    gl::ShaderFile file_;
    std::vector<Token> tokens_;
    std::map<int, std::string> annotations_; // by line
    std::vector<Declaration> declarations_;
};

// The `//` lines that a C++ or GLSL file starts with, as one paragraph.
std::string leading_comment(std::string_view text);

} // namespace lamina
