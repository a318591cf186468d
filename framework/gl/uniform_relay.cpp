#include <lamina/base/text.hpp>
#include <lamina/gl/uniform_relay.hpp>

namespace lamina::gl {
namespace {

constexpr int room_in_numbers = 116; // OpenGL promises 128, which leaves some for the shaders' own inputs

// `uniform TYPE NAME;` or `uniform TYPE NAME[LENGTH];`, alone on its line.
struct Declaration {
    std::string type;
    std::string name;
    std::string brackets;
};

std::optional<Declaration> declaration_in(const std::string& line) {
    if (!line.starts_with("uniform ") || line.find_first_of(",=;") != line.size() - 1) return std::nullopt;
    const size_t end = line.find_first_of("[;");
    const std::vector<std::string> words = split(line.substr(0, end), ' ');
    if (words.size() != 3) return std::nullopt;
    return Declaration{words[1], words[2], line.substr(end, line.size() - 1 - end)};
}

} // namespace

RelayedSources with_uniforms_relayed(const ShaderSource& vertex, const ShaderSource& fragment,
                                     const std::map<std::string, int>& uniforms) {
    const std::map<std::string, int> numbers_in{{"int", 1},  {"float", 1}, {"vec2", 2}, {"vec3", 3},
                                                {"vec4", 4}, {"mat3", 9},  {"mat4", 16}};
    std::vector<std::string> lines = split(fragment.text(), '\n');
    std::string outputs;
    std::string copies;
    int room = room_in_numbers;
    for (std::string& line : lines) {
        const std::optional<Declaration> declaration = declaration_in(line);
        if (!declaration) continue;
        const auto& [type, name, brackets] = *declaration;
        if (!uniforms.contains(name) || !numbers_in.contains(type) || vertex.mentions(name)) continue;
        if (outputs.find(line) == std::string::npos) { // a line may recur under another #if
            const int numbers = numbers_in.at(type) * uniforms.at(name);
            if (numbers > room) continue;
            room -= numbers;
            outputs += fmt::format("{3}\nflat out {0} relayed_{1}{2};\n", type, name, brackets, line);
            copies += fmt::format("relayed_{0} = {0};\n", name);
        }
        line = fmt::format("flat in {0} relayed_{1}{2}; {0} {1}{2} = relayed_{1};", type, name, brackets);
    }
    std::string own = vertex.text();
    own.insert(own.find('\n'), "\n#define main own_main");
    // Without the condition, the linker would see through it and put the uniforms back.
    return {fmt::format("{}#undef main\n{}void main() {{\nown_main();\nif (gl_VertexID >= 0) {{\n{}}}\n}}\n", own,
                        outputs, copies),
            join(lines, "\n")};
}

} // namespace lamina::gl
