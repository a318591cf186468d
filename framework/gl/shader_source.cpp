#include <lamina/base/files.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/shader_source.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace lamina::gl {
namespace {

constexpr std::array<std::string_view, 6> extensions{".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"};

bool in_identifier(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Keeps the line breaks, so that line numbers hold.
std::string without_comments(std::string_view text) {
    std::string code;
    while (!text.empty()) {
        const bool block = text.starts_with("/*");
        if (!block && !text.starts_with("//")) {
            code += text.front();
            text.remove_prefix(1);
            continue;
        }
        const size_t end = std::min(text.find(block ? "*/" : "\n", 2), text.size());
        code += ' ';
        code.append(static_cast<size_t>(std::ranges::count(text.substr(0, end), '\n')), '\n');
        text.remove_prefix(std::min(end + (block ? 2 : 0), text.size()));
    }
    return code;
}

// What follows `#name` on a line, if the line is that directive.
std::optional<std::string_view> directive(std::string_view line, std::string_view name) {
    if (!line.starts_with('#')) return std::nullopt;
    line = trim(line.substr(1));
    if (!line.starts_with(name)) return std::nullopt;
    return trim(line.substr(name.size()));
}

// Takes "0:12(5)", "0(12)" or "0:12" off the front, which is how Mesa, NVIDIA and AMD say line 12.
std::optional<size_t> take_line_number(std::string_view& message) {
    std::string_view rest = message;
    for (const std::string_view prefix : {"ERROR: ", "WARNING: "})
        if (rest.starts_with(prefix)) rest.remove_prefix(prefix.size());
    if (!rest.starts_with("0:") && !rest.starts_with("0(")) return std::nullopt;
    rest.remove_prefix(2);
    const size_t digits = rest.find_first_not_of("0123456789");
    const size_t colon = rest.find(':');
    if (digits == 0 || colon == std::string_view::npos) return std::nullopt;
    message = trim(rest.substr(colon + 1));
    return static_cast<size_t>(parse_integer(rest.substr(0, digits)));
}

} // namespace

ShaderStage stage_of(std::string_view file) {
    const auto* found = std::ranges::find(extensions, lamina::extension_of(file));
    if (found == extensions.end())
        throw Error("{}: a shader's name ends in .vert, .tesc, .tese, .geom, .frag or .comp", file);
    return static_cast<ShaderStage>(found - extensions.begin());
}

std::string_view extension_of(ShaderStage stage) {
    return extensions[static_cast<size_t>(stage)];
}

struct ShaderSource::Expansion {
    ShaderSource& source;
    const FindInclude& find;
    std::vector<std::string> open;  // the chain of includes that led here
    std::set<std::string> included; // outside any #if, so for certain
    int open_conditions = 0;

    void paste(const ShaderFile& file, size_t index) {
        open.push_back(file.name);
        Origin origin{index, 0};
        for (const std::string& line : split(without_comments(without_byte_order_mark(file.text)), '\n')) {
            ++origin.line;
            open_conditions += (directive(line, "if") ? 1 : 0) - (directive(line, "endif") ? 1 : 0);
            if (const auto quoted = directive(line, "include"))
                include(*quoted, origin);
            else if (directive(line, "version"))
                source.text_.replace(0, source.text_.find('\n'), line);
            else
                source.add_line(line, origin);
        }
        open.pop_back();
    }

    void include(std::string_view quoted, Origin origin) {
        const std::string place = fmt::format("{}:{}", open.back(), origin.line);
        if (quoted.size() < 3 || quoted.find_first_of("\"<") != 0 || quoted.find_last_of("\">") != quoted.size() - 1)
            throw Error("{}: an include looks like #include \"file.glsl\"", place);
        const std::string name(quoted.substr(1, quoted.size() - 2));
        const std::optional<ShaderFile> file = find ? find(name, open.back()) : std::nullopt;
        if (!file) throw Error("{}: cannot find the include '{}'; give its path from this file's folder", place, name);
        if (std::ranges::count(open, file->name) > 0)
            throw Error("{}: the includes form a cycle: {} -> {}; remove this one", place, join(open, " -> "),
                        file->name);
        if (included.contains(file->name)) return;
        if (open_conditions == 0) included.insert(file->name);

        std::vector<std::string>& files = source.files_;
        const auto index = static_cast<size_t>(std::ranges::find(files, file->name) - files.begin());
        if (index == files.size()) files.push_back(file->name);
        source.add_line(fmt::format("#ifndef LAMINA_FILE_{}", index), origin);
        source.add_line(fmt::format("#define LAMINA_FILE_{}", index), origin);
        paste(*file, index);
        source.add_line("#endif", origin);
    }
};

ShaderSource::ShaderSource(ShaderStage stage, const ShaderFile& file, const Defines& defines, const FindInclude& find)
    : stage_(stage), files_{file.name} {
    add_line("#version 450 core", {0, 1});
    for (const auto& [name, value] : defines)
        add_line(fmt::format("#define {} {}", name, value), {0, 1});
    if (!file.preamble.empty()) add_line(file.preamble, {0, 1});
    Expansion{.source = *this, .find = find}.paste(file, 0);
}

void ShaderSource::add_line(std::string_view line, Origin origin) {
    text_.append(line).push_back('\n');
    origins_.push_back(origin);
}

size_t ShaderSource::find_word(std::string_view word, size_t from) const {
    size_t at = text_.find(word, from);
    while (at != std::string::npos && (in_identifier(text_[at - 1]) || in_identifier(text_[at + word.size()])))
        at = text_.find(word, at + 1);
    return at;
}

bool ShaderSource::mentions(std::string_view identifier) const {
    return find_word(identifier, 1) != std::string::npos;
}

std::optional<ShaderSource::Declaration> ShaderSource::declaration_of(std::string_view uniform) const {
    for (size_t at = find_word("uniform", 1); at != std::string::npos; at = find_word("uniform", at + 1)) {
        const size_t name = find_word(uniform, at);
        if (name >= text_.find(';', at)) continue;
        const std::string_view before = std::string_view(text_).substr(0, name);
        const Origin origin = origins_[static_cast<size_t>(std::ranges::count(before, '\n'))];
        return Declaration{fmt::format("{}:{}", files_[origin.file], origin.line),
                           text_.find('=', name) < text_.find_first_of(",;", name)};
    }
    return std::nullopt;
}

std::string ShaderSource::locate(std::string_view log) const {
    std::vector<std::string> lines;
    for (const std::string& line : split(trim(log), '\n')) {
        std::string_view message = line;
        if (const std::optional<size_t> number = take_line_number(message)) {
            const Origin origin = origins_[std::clamp<size_t>(*number, 1, origins_.size()) - 1];
            lines.push_back(fmt::format("{}:{}: {}", files_[origin.file], origin.line, message));
        } else if (!line.empty()) {
            lines.push_back(fmt::format("{}: {}", files_.front(), line));
        }
    }
    return join(lines, "\n");
}

} // namespace lamina::gl
