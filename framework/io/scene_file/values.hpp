#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/files.hpp>
#include <lamina/base/math.hpp>
#include <lamina/io/settings.hpp>

#include <span>

// A scene file's values as numbers, colours, names and files. Every error names the file, the line and the key.
namespace lamina::scene_file {

// Runs `action`, and blames `value` for any error.
template <class Action>
auto blaming(const Value& value, Action&& action) {
    return at_place(value.place + ": " + value.key, action);
}

template <class... Args>
Error error_at(const Value& value, fmt::format_string<Args...> format, Args&&... args) {
    return Error("{}: {}: {}", value.place, value.key, fmt::format(format, std::forward<Args>(args)...));
}

struct Interval {
    double low = -1e12; // far enough inside a float's range that products of two are too
    double high = 1e12;
};
inline constexpr Interval share{0, 1};
inline constexpr Interval not_negative{.low = 0};
inline constexpr Interval positive{.low = 1e-12};

std::string text_of(const Value& value); // trimmed
bool flag_of(const Value& value);
double number_of(const Value& value, Interval interval = {});
int integer_of(const Value& value, Interval interval);
size_t choice_of(const Value& value, const std::vector<std::string>& choices);

// Exactly one of `counts` many.
std::vector<double> numbers_of(const Value& value, const std::vector<size_t>& counts, Interval interval = {});
dvec3 point_of(const Value& value);
vec2 pair_of(const Value& value, Interval interval); // one number stands for both

// Linear grey, RGB or RGBA, or "#rrggbb" in sRGB.
vec4 color_of(const Value& value, Interval interval, bool has_alpha = false);

Path file_of(const Value& value, const Path& folder);

// A list's items. Anything else is a list of one.
std::span<const Value> list_of(const Value& value);
const std::vector<Value>& table_of(const Value& value);

using Reader = std::function<void(const Value&)>;

struct Field {
    std::string key;
    Reader read; // may be empty, for a key that is read elsewhere
};

// Refuses the keys that aren't among `fields`, and then reads the others in the order of `fields`.
void read_table(const Value& table, const std::vector<Field>& fields);

// Throws if the table has both keys.
void refuse_both(const Value& table, std::string_view first, std::string_view second);

Reader into(bool& flag);
Reader into(float& number, Interval interval);
Reader into(double& number, Interval interval);
Reader into(vec3& vector);
Reader into(dvec3& point);
Reader into_color(vec3& color, Interval interval);
Reader into_radians(float& angle, Interval degrees);

// `names` are in the order of the enum.
template <class Enum>
Reader into_choice(Enum& choice, const std::vector<std::string>& names) {
    return [&choice, names](const Value& value) { choice = static_cast<Enum>(choice_of(value, names)); };
}

// The table's `position` or its `positions`, or else the origin.
std::vector<dvec3> positions_in(const Value& table);

} // namespace lamina::scene_file
