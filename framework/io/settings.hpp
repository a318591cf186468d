#pragma once

#include <string>
#include <vector>

// Pipeline and scene files, which are TOML, as keys with their lines.
namespace lamina {

// What a key holds, or one item of a list.
struct Value {
    enum class Kind { text, list, table };

    std::string key;   // in lower case; an item has its list's
    std::string place; // FILE:LINE, for messages
    Kind kind = Kind::text;
    std::string text;         // numbers and flags too, as one would type them on the command line
    std::vector<Value> items; // in the order of the file

    // Of a table. Null if it has no such key.
    const Value* find(std::string_view name) const;
};

// The file as one table. Throws if it has a `format` that this lamina doesn't read.
Value parse_toml(std::string_view text, const std::string& file);

// Any text as a TOML string.
std::string toml_string(const std::string& text);

// A key that holds no table.
struct Setting {
    std::string key;                 // with its tables in front: "ssao.radius"
    std::vector<std::string> values; // several for a list
    std::string place;
};

std::vector<Setting> settings_of(const Value& table);

inline std::vector<Setting> parse_settings(std::string_view text, const std::string& file) {
    return settings_of(parse_toml(text, file));
}

} // namespace lamina
