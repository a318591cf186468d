#include <lamina/base/text.hpp>
#include <lamina/io/import/wavefront.hpp>
#include <lamina/io/text_file.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace lamina {
namespace {

// Calls `visit` with each statement's keyword, in lower case, and the rest of it.
template <class Visit>
void for_each_statement(std::string_view text, Visit visit) {
    size_t number = 0;
    try {
        for (std::string joined; !text.empty();) {
            ++number;
            std::string_view line = next_line(text);
            if (joined.empty() && line.starts_with('#')) continue;
            if (line.ends_with('\\') && !text.empty()) { // it goes on in the next line
                joined.append(line).back() = ' ';
                continue;
            }
            if (!joined.empty()) line = joined.append(line);
            const std::string keyword = lower_case(next_word(line));
            if (!keyword.empty()) visit(keyword, line);
            joined.clear();
        }
    } catch (const Error& error) {
        throw Error("line {}: {}", number, error.what());
    }
}

// Names may hold a '#', but not after a blank.
std::string_view without_comment(std::string_view rest) {
    for (size_t at = 1; at < rest.size(); ++at)
        if (rest[at] == '#' && (rest[at - 1] == ' ' || rest[at - 1] == '\t')) return rest.substr(0, at);
    return rest;
}

std::string name_in(std::string_view rest) {
    const std::string_view name = trim(without_comment(rest));
    return std::string(name.empty() ? trim(rest) : name);
}

// `mtllib` may list several files, whose names may hold blanks.
std::string one_statement_each(const std::string& files) {
    const std::string lower = lower_case(files);
    std::string statements;
    size_t start = 0;
    for (size_t at = 0; (at = lower.find(".mtl ", start)) != std::string::npos; start = at + 4)
        statements += files.substr(start, at + 4 - start) + "\nmtllib";
    return statements + files.substr(start);
}

// The format has no end mark, but a cut may leave the last corner in another form than the one before it.
void require_whole_last_face(std::string_view text) {
    std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
    if (next_word(line) != "f") return;
    const std::string_view first = next_word(line);
    const std::string_view last = line.substr(line.find_last_of(" \t") + 1);
    if (!last.empty() && line.find('#') == std::string_view::npos &&
        (std::ranges::count(last, '/') < std::ranges::count(first, '/') ||
         (last.ends_with('/') && !first.ends_with('/'))))
        throw Error("the file is cut short in its last face");
}

std::vector<double> numbers_in(std::string_view rest) {
    std::vector<double> numbers;
    for (std::string_view word; !(word = next_word(rest)).empty();)
        numbers.push_back(coordinate_in(word));
    return numbers;
}

// Checks the statements that make geometry.
struct Geometry {
    static constexpr std::array<const char*, 3> kinds{"vertex", "texture coordinate", "normal"};
    std::array<int64_t, 3> counts{};
    std::array<int64_t, 3> highest{}; // that a face refers to, which may come later
    bool has_faces = false;
    std::vector<size_t> colorless; // where in the text such vertices end
    bool colors_are_bytes = false;

    void add_index(std::string_view digits, size_t kind) {
        int64_t index = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), index);
        if (error != std::errc() || end != digits.end()) throw Error("'{}' is not an index", digits.substr(0, 40));
        if (index == 0 || index < -counts[kind]) throw Error("there is no {} {}", kinds[kind], index);
        highest[kind] = std::max(highest[kind], index);
    }

    void add_face(std::string_view rest, size_t least_corners) {
        has_faces = true;
        size_t corners = 0;
        for (std::string_view word; !(word = next_word(rest)).empty(); ++corners) {
            for (size_t kind = 0; kind < kinds.size() && !word.empty(); ++kind) {
                const std::string_view digits = word.substr(0, word.find('/'));
                if (kind == 0 || !digits.empty()) add_index(digits, kind);
                word.remove_prefix(std::min(digits.size() + 1, word.size()));
            }
        }
        if (corners < least_corners) throw Error("it has {} corners; the file may be cut short", corners);
    }

    // Assimp skips a vertex with a count of numbers that it doesn't expect, which shifts every index after it.
    void append_vertex(std::string& text, std::string_view rest, Origin& origin) {
        ++counts[0];
        origin.append_shifted(text, rest);
        const std::vector<double> extra = numbers_in(rest); // a weight, or a colour
        if (extra.size() < 3) return colorless.push_back(text.size());
        text += fmt::format(" {} {} {}", extra[0], extra[1], extra[2]);
        colors_are_bytes |= std::max({extra[0], extra[1], extra[2]}) > 2;
    }

    // Assimp gives the first colour to the first vertex, whichever line it was on. So all get one, or none.
    void whiten_the_colorless(std::string& text) const {
        if (colorless.empty() || std::ssize(colorless) == counts[0]) return;
        std::string filled;
        size_t start = 0;
        for (const size_t end : colorless) {
            filled.append(text, start, end - start).append(colors_are_bytes ? " 255 255 255" : " 1 1 1");
            start = end;
        }
        text = filled.append(text, start);
    }

    void append_vector(std::string& text, std::string_view rest, size_t kind) {
        ++counts[kind];
        for (size_t i = 0; i <= kind; ++i) {
            const std::string_view word = next_word(rest);
            const auto value = static_cast<float>(kind == 1 && i == 1 && word.empty() ? 0 : coordinate_in(word));
            text += fmt::format(" {}", std::isfinite(value) ? value : 0);
        }
    }

    void finish() const {
        for (size_t kind = 0; kind < kinds.size(); ++kind)
            if (highest[kind] > counts[kind] && (kind == 0 || counts[kind] > 0))
                throw Error("a face refers to {} {}, and the file has {}", kinds[kind], highest[kind], counts[kind]);
        if (!has_faces && counts[1] > 0) throw Error("it has texture coordinates but no faces; it may be cut short");
    }
};

// One number stands for a grey.
std::string as_three_numbers(std::string_view color) {
    std::vector<double> numbers = numbers_in(color);
    if (numbers.size() == 1) numbers = std::vector(3, numbers.front());
    if (numbers.size() < 3) throw Error("a colour takes one number or three");
    return fmt::format("{} {} {}", numbers[0], numbers[1], numbers[2]);
}

bool is_number(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789+-.eE") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos;
}

// Takes the options off a map's statement, and returns the two that Assimp reads.
std::string take_options(std::string_view& rest, WavefrontText::Placing& placing) {
    static const std::set<std::string_view> known{"-blendu", "-blendv",  "-bm",  "-boost", "-cc",
                                                  "-clamp",  "-imfchan", "-mm",  "-o",     "-s",
                                                  "-t",      "-texres",  "-type"};
    std::string kept;
    for (std::string_view ahead = rest, option; known.contains(option = next_word(ahead)); ahead = rest) {
        std::vector<std::string_view> values{next_word(ahead)};
        for (rest = ahead; values.size() < 3 && is_number(values.emplace_back(next_word(ahead)));)
            rest = ahead;
        if (option == "-bm" || option == "-clamp") kept += fmt::format(" {} {}", option, values[0]);
        if (option != "-s" && option != "-o") continue;
        vec2& pair = option == "-s" ? placing.scale : placing.offset;
        pair = {coordinate_in(values[0]), is_number(values[1]) ? coordinate_in(values[1]) : pair.y};
    }
    return kept;
}

} // namespace

std::string WavefrontText::checked_obj(std::string_view bytes, Origin& origin) {
    std::string text;
    Geometry geometry;
    for_each_statement(utf8_text(bytes), [&](const std::string& keyword, std::string_view rest) {
        const std::string_view numbers = without_comment(rest);
        const size_t start = text.size();
        text += keyword;
        if (keyword == "v") {
            geometry.append_vertex(text, numbers, origin);
        } else if (keyword == "vt" || keyword == "vn") {
            geometry.append_vector(text, numbers, keyword == "vt" ? 1 : 2);
        } else if (keyword == "f" || keyword == "l" || keyword == "p") {
            geometry.add_face(numbers, keyword == "f" ? 3 : keyword == "l" ? 2 : 1);
            text += numbers;
        } else if (keyword == "mtllib") {
            text += " " + one_statement_each(name_in(rest));
        } else if (keyword == "usemtl" || keyword == "o" || keyword == "g") {
            if (keyword == "usemtl") used_materials_.insert(name_in(rest));
            text += " " + name_in(rest);
        } else {
            return text.resize(start); // Assimp goes by the first letter, and would take "found" for a face
        }
        text += '\n';
    });
    geometry.finish();
    require_whole_last_face(bytes);
    geometry.whiten_the_colorless(text);
    return text + "# Assimp refuses a file as short as an empty one.\n";
}

std::string WavefrontText::checked_mtl(std::string_view bytes) {
    std::string text;
    std::string material;
    has_library_ = true;
    std::set<std::string> given; // keywords, in this material
    for_each_statement(utf8_text(bytes), [&](const std::string& keyword, std::string_view rest) {
        std::string value = name_in(rest);
        if (keyword == "newmtl") {
            defined_materials_.insert(material = value);
            given.clear();
        } else if (keyword == "kd" || keyword == "ks" || keyword == "ke") {
            if (value.starts_with("spectral") || value.starts_with("xyz")) return;
            value = as_three_numbers(value);
        } else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm") {
            Placing placing;
            const std::string options = take_options(rest, placing);
            placings[{material, name_in(rest)}] = placing;
            value = std::string(trim(options + " " + name_in(rest)));
        }
        // A map without its factor is meant as it is. A factor that comes later wins.
        if ((keyword == "map_kd" || keyword == "map_ke") && !given.contains(keyword.substr(4)))
            text += keyword.substr(4) + " 1 1 1\n";
        given.insert(keyword);
        text += (keyword == "tr" ? "Tr" : keyword) + " " + value + "\n";
    });
    return text + "# Assimp refuses an empty file.\n";
}

std::vector<std::string> WavefrontText::warnings() const {
    std::vector<std::string> warnings;
    for (const std::string& name : used_materials_)
        if (has_library_ && !defined_materials_.contains(name) && !name.empty() && name != "(null)")
            warnings.push_back(fmt::format("the material '{}' is not defined; it is drawn grey", name));
    return warnings;
}

} // namespace lamina
