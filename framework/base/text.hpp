#pragma once

#include <lamina/base/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace lamina {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trim(std::string_view text);

// A name as lamina spells it: trimmed, in lower case.
std::string plain_name(std::string_view text);

// Any text as a name that GLSL and C++ accept: "snow_2" for "snow-2".
std::string as_identifier(std::string_view text);

// "3.7 MB", "12 kB"
std::string byte_count(size_t bytes);

// The trimmed pieces between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");

// The whole of `text` as a finite number, whatever the locale.
double parse_number(std::string_view text);
int parse_integer(std::string_view text);

// Exactly `count` numbers with commas between them.
std::vector<double> parse_numbers(std::string_view text, size_t count);

// The name among `known` that `name` is likely a misspelling of. Empty if there is none.
std::string nearest_name(std::string_view name, const std::vector<std::string>& known);

// "unknown pass 'sao'; did you mean 'ssao'?"
Error unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

} // namespace lamina
