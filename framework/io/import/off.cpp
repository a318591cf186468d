#include <lamina/io/import/lines.hpp>
#include <lamina/io/import/off.hpp>

#include <charconv>

namespace lamina {

// The faces are the last lines. Each has a count, so many corners, and then perhaps a colour.
bool off_has_face_colors(std::string_view text, size_t faces) {
    size_t plain_lines = faces; // since the last one with more than that
    while (!text.empty()) {
        std::string_view line = next_line(text);
        line = line.substr(0, line.find('#'));
        const std::string_view count = next_word(line);
        if (count.empty()) continue;
        size_t corners = 0;
        std::from_chars(count.begin(), count.end(), corners);
        size_t words = 0;
        while (!next_word(line).empty())
            ++words;
        plain_lines = words > corners ? 0 : plain_lines + 1;
    }
    return plain_lines < faces;
}

} // namespace lamina
