#include <lamina/base/text.hpp>
#include <lamina/io/settings.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <set>

namespace lamina {
namespace {

using ByPosition = std::multimap<toml::source_position, Setting>;

std::string text_of(const toml::node& node, const Setting& setting) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return fmt::format("{}", integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    throw Error("{}: '{}' takes text, a number, true or false, or a list of those", setting.place, setting.key);
}

void flatten(const toml::table& table, const std::string& prefix, const std::string& file, ByPosition& settings) {
    for (const auto& [key, node] : table) {
        Setting setting{.key = prefix + plain_name(key.str()),
                        .place = fmt::format("{}:{}", file, key.source().begin.line)};
        if (const toml::table* inner = node.as_table()) {
            flatten(*inner, setting.key + ".", file, settings);
            continue;
        }
        if (const toml::array* array = node.as_array()) {
            for (const toml::node& item : *array)
                setting.values.push_back(text_of(item, setting));
        } else {
            setting.values.push_back(text_of(node, setting));
        }
        settings.emplace(key.source().begin, std::move(setting));
    }
}

} // namespace

std::vector<Setting> parse_settings(std::string_view text, const std::string& file) {
    ByPosition by_position;
    try {
        flatten(toml::parse(text), "", file, by_position);
    } catch (const toml::parse_error& error) {
        throw Error("{}:{}: {}", file, error.source().begin.line, error.description());
    }
    std::vector<Setting> settings;
    std::set<std::string> seen;
    for (auto& [position, setting] : by_position) {
        if (!seen.insert(setting.key).second) throw Error("{}: '{}' is given twice", setting.place, setting.key);
        settings.push_back(std::move(setting));
    }
    return settings;
}

} // namespace lamina
