#include <lamina/base/text.hpp>
#include <lamina/io/references.hpp>
#include <lamina/io/scene_file/values.hpp>

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace lamina::scene_file {
namespace {

double checked(const Value& value, double number, Interval interval) {
    if (number <= 0 && interval.low == positive.low) throw error_at(value, "it must be above 0, not {}", number);
    if (number < interval.low) throw error_at(value, "{} is below the limit of {}", number, interval.low);
    if (number > interval.high) throw error_at(value, "{} is past the limit of {}", number, interval.high);
    return number;
}

vec4 hex_color_of(const Value& value) {
    const std::string text = plain_name(value.text);
    if (text.size() != 7 || text.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
        throw error_at(value, "'{}' is not #rrggbb", value.text);
    const int bits = std::stoi(text.substr(1), nullptr, 16);
    return {convertSRGBToLinear(vec3(bits >> 16, bits >> 8 & 255, bits & 255) / 255.f), 1};
}

} // namespace

std::string text_of(const Value& value) {
    if (value.kind != Value::Kind::text)
        throw error_at(value, "it takes one value, not a {}", value.kind == Value::Kind::list ? "list" : "table");
    return std::string(trim(value.text));
}

bool flag_of(const Value& value) {
    const std::string word = plain_name(text_of(value));
    if (word != "true" && word != "false") throw error_at(value, "'{}' is neither true nor false", value.text);
    return word == "true";
}

double number_of(const Value& value, Interval interval) {
    const std::string text = text_of(value);
    return checked(value, blaming(value, [&] { return parse_number(text); }), interval);
}

int integer_of(const Value& value, Interval interval) {
    number_of(value, interval);
    return blaming(value, [&] { return parse_integer(value.text); });
}

size_t choice_of(const Value& value, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, plain_name(text_of(value)));
    if (found == choices.end()) throw error_at(value, "{}", unknown_name("name", text_of(value), choices).what());
    return static_cast<size_t>(found - choices.begin());
}

std::vector<double> numbers_of(const Value& value, const std::vector<size_t>& counts, Interval interval) {
    std::vector<double> numbers;
    for (const Value& item : list_of(value))
        numbers.push_back(number_of(item, interval));
    if (std::ranges::count(counts, numbers.size()) > 0) return numbers;
    std::vector<std::string> allowed;
    for (const size_t count : counts)
        allowed.push_back(std::to_string(count));
    throw error_at(value, "it takes {} numbers, not {}", join(allowed, " or "), numbers.size());
}

dvec3 point_of(const Value& value) {
    const std::vector<double> numbers = numbers_of(value, {3});
    return {numbers[0], numbers[1], numbers[2]};
}

vec2 pair_of(const Value& value, Interval interval) {
    const std::vector<double> numbers = numbers_of(value, {1, 2}, interval);
    return {numbers.front(), numbers.back()};
}

vec4 color_of(const Value& value, Interval interval, bool has_alpha) {
    if (trim(value.text).starts_with('#')) return hex_color_of(value);
    std::vector<size_t> counts{1, 3};
    if (has_alpha) counts.push_back(4);
    const std::vector<double> numbers = numbers_of(value, counts, interval);
    if (numbers.size() == 1) return {vec3(static_cast<float>(numbers[0])), 1};
    return {numbers[0], numbers[1], numbers[2], numbers.size() == 4 ? checked(value, numbers[3], share) : 1};
}

Path file_of(const Value& value, const Path& folder) {
    const std::string name = text_of(value);
    if (value.text.find_first_of("\b\t\n\f\r") != std::string::npos)
        throw error_at(value, "between double quotes a backslash starts an escape; write / instead");
    if (const std::optional<Path> file = find_reference(folder.empty() ? "." : folder, name)) return *file;
    throw error_at(value, "cannot find the file '{}'", (folder / name).string());
}

std::span<const Value> list_of(const Value& value) {
    return value.kind == Value::Kind::list ? std::span(value.items) : std::span(&value, 1);
}

const std::vector<Value>& table_of(const Value& value) {
    if (value.kind != Value::Kind::table) throw error_at(value, "it takes a table of keys");
    return value.items;
}

void read_table(const Value& table, const std::vector<Field>& fields) {
    for (const Value& value : table_of(table)) {
        if (std::ranges::find(fields, value.key, &Field::key) != fields.end()) continue;
        std::vector<std::string> known(fields.size());
        std::ranges::transform(fields, known.begin(), &Field::key);
        throw Error("{}: {}", value.place, unknown_name("key", value.key, known).what());
    }
    for (const Field& field : fields)
        if (const Value* value = table.find(field.key); value != nullptr && field.read) field.read(*value);
}

void refuse_both(const Value& table, std::string_view first, std::string_view second) {
    if (table.find(first) != nullptr && table.find(second) != nullptr)
        throw error_at(*table.find(second), "give either '{}' or '{}'", first, second);
}

Reader into(bool& flag) {
    return [&flag](const Value& value) { flag = flag_of(value); };
}

Reader into(float& number, Interval interval) {
    return [&number, interval](const Value& value) { number = static_cast<float>(number_of(value, interval)); };
}

Reader into(double& number, Interval interval) {
    return [&number, interval](const Value& value) { number = number_of(value, interval); };
}

Reader into(vec3& vector) {
    return [&vector](const Value& value) { vector = point_of(value); };
}

Reader into(dvec3& point) {
    return [&point](const Value& value) { point = point_of(value); };
}

Reader into_color(vec3& color, Interval interval) {
    return [&color, interval](const Value& value) { color = color_of(value, interval); };
}

Reader into_radians(float& angle, Interval degrees) {
    return
        [&angle, degrees](const Value& value) { angle = glm::radians(static_cast<float>(number_of(value, degrees))); };
}

std::vector<dvec3> positions_in(const Value& table) {
    refuse_both(table, "position", "positions");
    if (const Value* one = table.find("position")) return {point_of(*one)};
    const Value* several = table.find("positions");
    if (several == nullptr) return {dvec3(0)};
    std::vector<dvec3> positions;
    for (const Value& item : list_of(*several)) {
        if (item.kind != Value::Kind::list) throw error_at(item, "it takes a list of points, such as [[0, 1, 0]]");
        positions.push_back(point_of(item));
    }
    return positions;
}

} // namespace lamina::scene_file
