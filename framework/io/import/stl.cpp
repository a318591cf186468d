#include <lamina/base/text.hpp>
#include <lamina/io/import/stl.hpp>
#include <lamina/io/text_file.hpp>

#include <cstring>

namespace lamina {
namespace {

std::string checked_text(std::string_view rest, Origin& origin) {
    std::string text;
    bool ended = false;
    for (size_t number = 1; !rest.empty(); ++number) {
        std::string_view line = next_line(rest);
        const std::string keyword = lower_case(next_word(line));
        if (keyword.empty()) continue;
        if (keyword == "solid" || keyword == "facet" || keyword == "endsolid") ended = keyword == "endsolid";
        text += keyword;
        try {
            keyword == "vertex" ? origin.append_shifted(text, line) : void(text += lower_case(line));
        } catch (const Error& error) {
            throw Error("line {}: {}", number, error.what());
        }
        text += '\n';
    }
    if (!ended) throw Error("the file is cut short: it has no 'endsolid'");
    return text;
}

} // namespace

std::string checked_stl(std::string bytes, Origin& origin) {
    constexpr size_t header = 84; // which ends with the count of triangles
    constexpr size_t triangle = 50;
    uint32_t count = 0;
    if (bytes.size() >= header) std::memcpy(&count, &bytes[header - sizeof count], sizeof count);
    const size_t size = header + triangle * count;
    if (size == bytes.size()) return bytes;

    // A binary file may start with "solid" too, but has a zero in its count.
    const std::string_view start = utf8_text(bytes).substr(0, header);
    if (plain_name(start).starts_with("solid") && start.find('\0') == std::string_view::npos)
        return checked_text(utf8_text(bytes), origin);
    if (size > bytes.size()) throw Error("the file is cut short: it has {} of {} bytes", bytes.size(), size);
    bytes.resize(size);
    return bytes;
}

} // namespace lamina
