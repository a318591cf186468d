#include <lamina/base/text.hpp>
#include <lamina/io/import/ply.hpp>
#include <lamina/io/text_file.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace lamina {
namespace {

struct Property {
    size_t bytes = 0;       // of a value
    size_t count_bytes = 0; // of a list's count, or 0
    int axis = -1;          // of a vertex's position
};

struct Element {
    std::string name;
    size_t count = 0;
    std::vector<Property> properties;
    bool has_color = false;
};

struct Header {
    std::string text;
    std::string format;
    std::vector<Element> elements;
};

size_t bytes_of(std::string_view type) {
    static const std::map<std::string_view, size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                          {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                          {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                          {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) throw Error("'{}' is not a PLY type", type.substr(0, 40));
    return sizes.at(type);
}

size_t count_in(std::string_view word) {
    const double count = coordinate_in(word);
    if (!(count >= 0 && count <= INT32_MAX)) throw Error("{} is not a possible count", count);
    return static_cast<size_t>(count);
}

Property property_in(std::string_view rest, const Element& element) {
    Property property;
    std::string_view type = next_word(rest);
    if (type == "list") {
        property.count_bytes = bytes_of(next_word(rest));
        type = next_word(rest);
    }
    property.bytes = bytes_of(type);
    const std::string_view name = next_word(rest);
    if (element.name == "vertex" && property.count_bytes == 0 && (name == "x" || name == "y" || name == "z"))
        property.axis = name[0] - 'x';
    return property;
}

// Assimp takes a vertex's colour only by the names `red`, `green` and `blue`.
void note_color(std::string& line, Element& element) {
    constexpr std::string_view prefix = "diffuse_";
    if (const size_t at = line.find(prefix); at != std::string::npos && element.name == "vertex" && !element.has_color)
        line.erase(at, prefix.size());
    element.has_color |= line.ends_with("blue");
}

Header take_header(std::string_view& bytes) {
    if (lower_case(next_line(bytes)) != "ply") throw Error("not a PLY file: its first line is not 'ply'");
    Header header{.text = "ply\n"};
    // Binary data may start with a line feed, so lines end there only, if the file has any.
    const char line_end = bytes.find('\n') != std::string_view::npos ? '\n' : '\r';
    for (size_t end = 0; (end = bytes.find(line_end)) != std::string_view::npos;) {
        std::string_view rest = trim(bytes.substr(0, end));
        std::string line(rest);
        bytes.remove_prefix(end + 1);
        const std::string_view keyword = next_word(rest);
        if (keyword == "format") header.format = next_word(rest);
        if (keyword == "element") header.elements.push_back({std::string(next_word(rest)), count_in(next_word(rest))});
        if (keyword == "property" && header.elements.empty()) throw Error("a property comes before any element");
        if (keyword == "property") {
            header.elements.back().properties.push_back(property_in(rest, header.elements.back()));
            note_color(line, header.elements.back());
        }
        const bool names_texture = keyword == "comment" && next_word(rest) == "TextureFile";
        if (keyword == "format" || keyword == "element" || keyword == "property" || keyword == "end_header" ||
            names_texture)
            header.text.append(line).push_back('\n');
        if (keyword == "end_header") return header;
    }
    throw Error("the file is cut short: it has no 'end_header'");
}

void append_line(std::string& text, std::string_view& line, const Element& element, Origin& origin) {
    std::vector<std::string_view> words;
    std::array<size_t, 3> places{SIZE_MAX, SIZE_MAX, SIZE_MAX};
    dvec3 position(0);
    for (const Property& property : element.properties) {
        if (property.count_bytes > 0 && line.empty() && !words.empty()) line = "0"; // some leave out an empty list
        const size_t values = property.count_bytes > 0 ? count_in(words.emplace_back(next_word(line))) : 1;
        for (size_t i = 0; i < values; ++i) {
            const double value = coordinate_in(words.emplace_back(next_word(line)));
            if (property.axis < 0) continue;
            position[property.axis] = value;
            places[size_t(property.axis)] = words.size() - 1;
        }
    }
    const bool shifted = std::ranges::count(places, SIZE_MAX) == 0 && origin.shift(position);
    for (size_t i = 0; i < words.size(); ++i) {
        const auto axis = static_cast<int>(std::ranges::find(places, i) - places.begin());
        shifted&& axis < 3 ? text += fmt::format("{:.9g}", position[axis]) : text += words[i];
        text += i + 1 < words.size() ? ' ' : '\n';
    }
}

// Goes through binary data that it may change.
struct Cursor {
    std::string& bytes;
    size_t at;
    bool big_endian;

    // Returns where they start.
    char* skip(size_t count) {
        if (count > bytes.size() - at) throw Error("the file is cut short");
        return &bytes[std::exchange(at, at + count)];
    }

    uint64_t read(const char* place, size_t size) const {
        uint64_t value = 0;
        for (size_t i = 0; i < size; ++i)
            value = value << 8 | static_cast<uint8_t>(place[big_endian ? i : size - 1 - i]);
        return value;
    }

    void write(char* place, uint64_t value) const {
        for (size_t i = 0; i < sizeof value; ++i, value >>= 8)
            place[big_endian ? sizeof value - 1 - i : i] = static_cast<char>(value);
    }

    // Positions that are floats in the file have nothing more to lose.
    void pass(const Element& element, Origin& origin) {
        std::array<char*, 3> doubles{};
        for (const Property& property : element.properties) {
            const size_t counted = property.count_bytes;
            char* place = skip(property.bytes * (counted > 0 ? uint32_t(read(skip(counted), counted)) : 1));
            if (property.axis >= 0 && property.bytes == sizeof(double)) doubles[size_t(property.axis)] = place;
        }
        if (std::ranges::count(doubles, nullptr) > 0) return;
        dvec3 position;
        for (int axis = 0; axis < 3; ++axis)
            position[axis] = std::bit_cast<double>(read(doubles[size_t(axis)], sizeof(double)));
        origin.shift(position);
        for (int axis = 0; axis < 3; ++axis)
            write(doubles[size_t(axis)], std::bit_cast<uint64_t>(position[axis]));
    }
};

template <class Visit>
void for_each_entry(const Header& header, Visit visit) {
    for (const Element& element : header.elements) {
        if (element.properties.empty() && element.count > 0) throw Error("'{}' has no properties", element.name);
        size_t index = 0;
        try {
            for (; index < element.count; ++index)
                visit(element);
        } catch (const Error& error) {
            throw Error("{} {} of {}: {}", element.name, index + 1, element.count, error.what());
        }
    }
}

} // namespace

std::string checked_ply(std::string_view bytes, Origin& origin) {
    bytes = utf8_text(bytes);
    const Header header = take_header(bytes);
    std::string result = header.text;
    if (header.format == "ascii") {
        for_each_entry(header, [&](const Element& element) {
            std::string_view line;
            while (line.empty() && !bytes.empty())
                line = next_line(bytes);
            append_line(result, line, element, origin);
        });
    } else if (header.format == "binary_little_endian" || header.format == "binary_big_endian") {
        // Assimp can take a line feed at the start of the data for part of the header, so a byte of padding comes
        // first.
        result.insert(std::min(result.find("\nelement"), result.rfind("\nend_header")),
                      "\nelement edge 1\nproperty uchar padding");
        result += '\1';
        Cursor cursor{result, result.size(), header.format == "binary_big_endian"};
        result += bytes;
        for_each_entry(header, [&](const Element& element) { cursor.pass(element, origin); });
    } else {
        throw Error("'{}' is not a PLY format", header.format.substr(0, 40));
    }
    return result;
}

bool ply_has_face_colors(std::string_view bytes) {
    return std::ranges::any_of(take_header(bytes).elements,
                               [](const Element& element) { return element.name == "face" && element.has_color; });
}

} // namespace lamina
