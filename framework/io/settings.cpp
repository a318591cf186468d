#include <lamina/base/text.hpp>
#include <lamina/io/settings.hpp>
#include <lamina/io/text_file.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace lamina {
namespace {

constexpr std::string_view current_format = "1";
constexpr int deepest_nesting = 16;

// One place where a key is written. TOML takes `Lights` and `lights` for two keys, and lamina for one.
struct Mention {
    toml::source_position position;
    const toml::node* node;
};
using Mentions = std::vector<Mention>;

void sort_by_position(Mentions& mentions) {
    std::ranges::stable_sort(mentions, [](const Mention& a, const Mention& b) { return a.position < b.position; });
}

std::vector<std::pair<std::string, Mentions>> keys_in(const Mentions& tables) {
    std::map<std::string, Mentions> by_name;
    for (const Mention& table : tables)
        for (const auto& [key, node] : *table.node->as_table())
            by_name[plain_name(key.str())].push_back({key.source().begin, &node});
    std::vector<std::pair<std::string, Mentions>> keys(by_name.begin(), by_name.end());
    for (auto& key : keys)
        sort_by_position(key.second);
    std::ranges::stable_sort(keys,
                             [](const auto& a, const auto& b) { return a.second[0].position < b.second[0].position; });
    return keys;
}

// After [[lights]] and [[Lights]], TOML gives [lights.orbit] to the first, where a reader expects the second.
void refuse_overtaken(const Mention& table, const Mention& next, const std::string& file) {
    for (const auto& [key, node] : *table.node->as_table())
        if (next.position < key.source().begin)
            throw Error("{}:{}: it is unclear whose '{}' this is; spell the tables above it in one letter case", file,
                        key.source().begin.line, key.str());
}

Mentions items_in(const Mentions& arrays, const std::string& file) {
    Mentions items;
    for (const Mention& array : arrays)
        for (const toml::node& item : *array.node->as_array())
            items.push_back({item.source().begin, &item});
    sort_by_position(items);
    for (size_t i = 1; arrays.size() > 1 && i < items.size(); ++i)
        refuse_overtaken(items[i - 1], items[i], file);
    return items;
}

Error not_plain(const std::string& place, const std::string& key) {
    return Error("{}: '{}' takes text, a number, true or false, or a list of those", place, key);
}

std::string text_of(const toml::node& node, const Value& value) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return fmt::format("{}", integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    throw not_plain(value.place, value.key);
}

bool can_merge(const toml::node& a, const toml::node& b) {
    return (a.is_table() && b.is_table()) || (a.is_array_of_tables() && b.is_array_of_tables());
}

Value convert(const std::string& key, const Mentions& mentions, const std::string& file, int depth) {
    const auto place_of = [&](const Mention& mention) { return fmt::format("{}:{}", file, mention.position.line); };
    const toml::node& first = *mentions.front().node;
    Value value{.key = key, .place = place_of(mentions.front())};
    if (depth > deepest_nesting) throw Error("{}: tables and lists nest more than {} deep", value.place, depth - 1);
    for (size_t i = 1; i < mentions.size(); ++i)
        if (!can_merge(first, *mentions[i].node)) throw Error("{}: '{}' is given twice", place_of(mentions[i]), key);

    if (first.is_table()) {
        value.kind = Value::Kind::table;
        for (const auto& [name, inner] : keys_in(mentions))
            value.items.push_back(convert(name, inner, file, depth + 1));
    } else if (first.is_array()) {
        value.kind = Value::Kind::list;
        for (const Mention& item : items_in(mentions, file))
            value.items.push_back(convert(key, {item}, file, depth + 1));
    } else {
        value.text = text_of(first, value);
    }
    return value;
}

void flatten(const Value& table, const std::string& prefix, std::vector<Setting>& settings) {
    for (const Value& value : table.items) {
        if (value.kind == Value::Kind::table) {
            flatten(value, prefix + value.key + ".", settings);
            continue;
        }
        Setting& setting = settings.emplace_back(Setting{.key = prefix + value.key, .place = value.place});
        if (value.kind == Value::Kind::text) setting.values.push_back(value.text);
        for (const Value& item : value.items) {
            if (item.kind != Value::Kind::text) throw not_plain(setting.place, setting.key);
            setting.values.push_back(item.text);
        }
    }
}

} // namespace

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Value::key);
    return kind != Kind::table || found == items.end() ? nullptr : &*found;
}

Value parse_toml(std::string_view text, const std::string& file) {
    text = at_place(file, [&] { return utf8_text(text); });
    toml::table table;
    try {
        table = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Error("{}:{}: {}", file, error.source().begin.line, error.description());
    }
    Value root = convert("", {{{1, 1}, &table}}, file, 0);
    if (const Value* format = root.find("format"); format != nullptr && trim(format->text) != current_format)
        throw Error("{}: this lamina reads format {}, not {}", format->place, current_format, format->text);
    return root;
}

std::string toml_string(const std::string& text) {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::vector<Setting> settings_of(const Value& table) {
    std::vector<Setting> settings;
    flatten(table, "", settings);
    return settings;
}

} // namespace lamina
