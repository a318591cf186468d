#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lamina::gl {

enum class ShaderStage { vertex, tess_control, tess_evaluation, geometry, fragment, compute };

// By the extension: .vert, .tesc, .tese, .geom, .frag or .comp.
ShaderStage stage_of(std::string_view file);
std::string_view extension_of(ShaderStage stage);

// The macros that select a variant.
using Defines = std::map<std::string, int>;

struct ShaderFile {
    std::string name; // as messages show it
    std::string text;
    std::string preamble; // a line to go before it, if it is a stage's own file
};

// Finds what `#include "name"` means in the file called `from`.
using FindInclude = std::function<std::optional<ShaderFile>(const std::string& name, const std::string& from)>;

// One stage's text as the driver gets it: `#version` first, then the defines, with includes pasted in and comments
// taken out. A file is included once. It remembers where each line came from.
class ShaderSource {
public:
    ShaderSource(ShaderStage stage, const ShaderFile& file, const Defines& defines = {}, const FindInclude& find = {});

    ShaderStage stage() const { return stage_; }
    const std::string& text() const { return text_; }

    // Every file that went into it, its own first.
    const std::vector<std::string>& files() const { return files_; }

    bool mentions(std::string_view identifier) const;

    struct Declaration {
        std::string place; // FILE:LINE
        bool has_value;
    };
    std::optional<Declaration> declaration_of(std::string_view uniform) const;

    // Rewrites a compiler's log as `FILE:LINE: message` lines.
    std::string locate(std::string_view log) const;

private:
    struct Origin {
        size_t file;
        int line;
    };
    struct Expansion;

    void add_line(std::string_view line, Origin origin);
    size_t find_word(std::string_view word, size_t from) const;

    ShaderStage stage_;
    std::string text_;
    std::vector<std::string> files_;
    std::vector<Origin> origins_;
};

} // namespace lamina::gl
