#include <lamina/base/text.hpp>
#include <lamina/io/import/lines.hpp>

#include <algorithm>
#include <charconv>

namespace lamina {

std::string_view next_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return trim(line);
}

std::string_view next_word(std::string_view& text) {
    const auto is_blank = [](char letter) { return static_cast<uint8_t>(letter) <= ' '; };
    const auto* start = std::ranges::find_if_not(text, is_blank);
    const std::string_view word(start, std::find_if(start, text.end(), is_blank));
    text = {word.end(), text.end()};
    return word;
}

double coordinate_in(std::string_view word) {
    if (word.empty()) throw Error("a number is missing; the file may be cut short");
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error == std::errc() && end == digits.end()) return number;
    if (error == std::errc() && *end == '#') return std::nan(""); // 1.#QNAN, as Windows prints it
    if (error != std::errc() || *end != ',' || std::ranges::count(digits, ',') > 1)
        throw Error("'{}' is not a number", word.substr(0, 40));
    std::string with_point(digits);
    std::ranges::replace(with_point, ',', '.');
    return parse_number(with_point);
}

bool Origin::shift(dvec3& position) {
    constexpr double near = 4096; // where floats are half a millimetre apart
    constexpr double farthest = 1e12;
    if (!position_ && is_finite(position) && largest(abs(position)) < farthest)
        position_ = largest(abs(position)) < near ? dvec3(0) : position;
    position -= this->position();
    return this->position() != dvec3(0);
}

void Origin::append_shifted(std::string& text, std::string_view& rest) {
    dvec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = coordinate_in(next_word(rest));
    shift(point);
    text += fmt::format(" {} {} {}", float(point.x), float(point.y), float(point.z));
}

} // namespace lamina
