#include <lamina/base/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <numeric>

namespace lamina {
namespace {

// Levenshtein's distance.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size(); ++j) {
            const size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

template <class Number>
Number parse(std::string_view text, std::string_view kind) {
    std::string_view digits = trim(text);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::result_out_of_range) throw Error("{} is out of range", digits);
    if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value))
        throw Error("'{}' is not {}", text, kind);
    return value;
}

std::pair<std::string, size_t> nearest_of(std::string_view name, const std::vector<std::string>& known) {
    const auto distance = [&](const std::string& other) { return edit_distance(lower_case(name), lower_case(other)); };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    return {nearest, distance(nearest)};
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::use_facet<std::ctype<char>>(std::locale::classic()).tolower(result.data(), result.data() + result.size());
    return result;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    std::use_facet<std::ctype<char>>(std::locale::classic()).toupper(result.data(), result.data() + result.size());
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string plain_name(std::string_view text) {
    return lower_case(trim(text));
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.emplace_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    return fmt::to_string(fmt::join(pieces, separator));
}

double parse_number(std::string_view text) {
    return parse<double>(text, "a number");
}

int parse_integer(std::string_view text) {
    return parse<int>(text, "a whole number");
}

std::vector<double> parse_numbers(std::string_view text, size_t count) {
    const std::vector<std::string> pieces = split(text, ',');
    if (pieces.size() != count) throw Error("'{}' is not {} numbers with commas between them", text, count);
    std::vector<double> numbers(count);
    std::ranges::transform(pieces, numbers.begin(), parse_number);
    return numbers;
}

std::string as_identifier(std::string_view text) {
    std::string name;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 128)
            name += fmt::format("x{:02x}", byte);
        else if (std::isalnum(byte) != 0)
            name += letter;
        else if (!name.empty() && name.back() != '_') // both languages reserve a leading or a double one
            name += '_';
    }
    if (name.ends_with('_')) name.pop_back();
    const bool reserved = name.empty() || std::isdigit(name[0]) != 0 || lower_case(name + "_").starts_with("gl_");
    return reserved ? "x" + name : name;
}

std::string byte_count(size_t bytes) {
    if (bytes < 1000) return fmt::format("{} B", bytes);
    const double kilobytes = static_cast<double>(bytes) / 1000;
    return kilobytes < 999.5 ? fmt::format("{:.0f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
    if (known.empty()) return "";
    const auto [nearest, distance] = nearest_of(name, known);
    return distance <= std::max<size_t>(2, name.size() / 3) ? nearest : "";
}

Error unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
    if (known.empty()) return Error("unknown {} '{}'; there are none", kind, name);
    return Error("unknown {} '{}'; did you mean '{}'?{}", kind, name, nearest_of(name, known).first,
                 nearest_name(name, known).empty() ? fmt::format(" The choices are {}", join(known)) : "");
}

} // namespace lamina
