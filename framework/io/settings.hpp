#pragma once

#include <string>
#include <vector>

namespace lamina {

// One key of a TOML file.
struct Setting {
    std::string key;                 // in lower case, with its tables in front: "ssao.radius"
    std::vector<std::string> values; // as one would type them on the command line; several for an array
    std::string place;               // FILE:LINE, for messages
};

// The keys in the order of the file.
std::vector<Setting> parse_settings(std::string_view text, const std::string& file);

} // namespace lamina
