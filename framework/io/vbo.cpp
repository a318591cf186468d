#include <lamina/base/text.hpp>
#include <lamina/io/vbo.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>

namespace lamina {
namespace {

constexpr size_t floats_per_vertex = 8;
constexpr size_t floats_per_triangle = 3 * floats_per_vertex;
constexpr size_t longest_number = 400; // more than printf's %f makes of any double

using VertexFloats = std::array<float, floats_per_vertex>;

// The pieces of a text between blanks.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    // Empty at the end.
    std::string_view next() {
        constexpr std::string_view blanks = " \t\r\n\v\f";
        const size_t start = text_.find_first_not_of(blanks, end_);
        if (start == std::string_view::npos) return {};
        end_ = std::min(text_.find_first_of(blanks, start), text_.size());
        return text_.substr(start, end_ - start);
    }

    // Of the last word. Lines end in LF, CRLF or CR.
    size_t line() const {
        size_t line = 1;
        for (size_t i = 0; i < end_; ++i)
            if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) ++line;
        return line;
    }

private:
    std::string_view text_;
    size_t end_ = 0;
};

// Names the usual mistakes, and keeps the bytes of a binary file out of the message.
void require_plain(std::string_view word) {
    if (std::ranges::any_of(word, [](unsigned char letter) { return letter < ' '; }))
        throw Error("this is not plain text; a .vbo file is ASCII or UTF-8, not binary or UTF-16");
    if (word.size() > longest_number) throw Error("'{}...' is not a number", word.substr(0, 20));
    if (word.find(',') != std::string_view::npos)
        throw Error("'{}' has a comma; write decimals with a point, and put blanks between numbers", word);
}

size_t parse_count(std::string_view word) {
    if (word.empty()) throw Error("the count of floats is missing");
    require_plain(word);
    const int count = at_place("the count of floats", [&] { return parse_integer(word); });
    if (count <= 0 || static_cast<size_t>(count) % floats_per_triangle != 0)
        throw Error("the count of floats must be a positive multiple of {} ({} per vertex, 3 vertices per triangle), "
                    "not {}",
                    floats_per_triangle, floats_per_vertex, count);
    return static_cast<size_t>(count);
}

float parse_float(std::string_view word) {
    require_plain(word);
    const auto value = static_cast<float>(parse_number(word));
    if (std::isinf(value)) throw Error("{} is too large for a float", word);
    return value;
}

// Nothing is reserved, so a false count costs no memory.
std::vector<VboVertex> parse_vertices(Words& words) {
    const size_t count = parse_count(words.next());
    std::vector<VboVertex> vertices;
    VertexFloats floats{};
    for (size_t index = 0; index < count; ++index) {
        const std::string_view word = words.next();
        if (word.empty()) throw Error("the file ends after {} floats, but its count is {}", index, count);
        floats[index % floats_per_vertex] = parse_float(word);
        if ((index + 1) % floats_per_vertex == 0) vertices.push_back(std::bit_cast<VboVertex>(floats));
    }
    if (!words.next().empty()) throw Error("the file goes on past its count of {} floats", count);
    return vertices;
}

vec2 flipped(vec2 uv) {
    return {uv.x, 1 - uv.y};
}

} // namespace

std::vector<VboVertex> parse_vbo(std::string_view text) {
    Words words(without_byte_order_mark(text));
    try {
        return parse_vertices(words);
    } catch (const Error& error) {
        throw Error("line {}: {}", words.line(), error.what());
    }
}

std::vector<VboVertex> read_vbo(const Path& path) {
    const std::string text = read_file(path);
    return at_place(path.string(), [&] { return parse_vbo(text); });
}

std::string format_vbo(const std::vector<VboVertex>& vertices) {
    std::string text = fmt::format("{}\n", vertices.size() * floats_per_vertex);
    for (const VboVertex& vertex : vertices)
        text += fmt::format("{}\n", fmt::join(std::bit_cast<VertexFloats>(vertex), " "));
    return text;
}

std::vector<VboVertex> vbo_vertices_of(const Mesh& mesh) {
    std::vector<VboVertex> vertices;
    for (const uint32_t i : mesh.indices)
        vertices.push_back({mesh.positions[i], mesh.uvs.empty() ? vec2(0) : flipped(mesh.uvs[i]), mesh.normals[i]});
    return vertices;
}

Mesh mesh_of(const std::vector<VboVertex>& vertices) {
    Mesh mesh;
    for (const VboVertex& vertex : vertices) {
        mesh.indices.push_back(static_cast<uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(vertex.position);
        mesh.uvs.push_back(flipped(vertex.uv));
        mesh.normals.push_back(vertex.normal);
    }
    return mesh;
}

} // namespace lamina
