#include <lamina/base/text.hpp>
#include <lamina/graph/parameter.hpp>

#include <algorithm>

namespace lamina {
namespace {

bool parse_flag(const std::string& word) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    throw Error("'{}' is neither true nor false", word);
}

} // namespace

Parameter& Tunable::parameter(std::string_view name) const {
    std::vector<std::string> known;
    for (Parameter* candidate : parameters_) {
        if (plain_name(candidate->name) == plain_name(name)) return *candidate;
        known.push_back(candidate->name);
    }
    throw unknown_name("parameter", name, known);
}

Parameter::Parameter(Tunable* owner, std::string label, Kind of_kind, int count, vec4 value, Range limits,
                     std::string explanation, std::vector<std::string> names)
    : name(std::move(label)), help(std::move(explanation)), kind(of_kind), components(count), range(limits),
      choices(std::move(names)), initial(value), raw(value) {
    owner->parameters_.push_back(this);
}

float Parameter::checked(double value) const {
    if (std::abs(value) > range.most) throw Error("{} is past the limit of {}", value, range.most);
    const auto rounded = static_cast<float>(value);
    if (range.any_sign) return rounded;
    if (range.low > 0 && rounded <= 0) throw Error("it must be above 0, not {}", value);
    if (range.low == 0 && rounded < 0) throw Error("it cannot be negative, as {} is", value);
    return rounded;
}

float Parameter::component(const std::string& word) const {
    if (kind == Kind::flag) return parse_flag(word) ? 1 : 0;
    if ((kind == Kind::length || kind == Kind::override) && word == "auto") return 0;
    if (kind != Kind::choice) return checked(kind == Kind::integer ? parse_integer(word) : parse_number(word));
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) throw unknown_name("choice", word, choices);
    return static_cast<float>(found - choices.begin());
}

void Parameter::parse(std::string_view text) {
    const std::string plain = plain_name(text);
    if (components > 1) parse_numbers(plain, static_cast<size_t>(components));
    vec4 value(0);
    for (int index = 0; const std::string& word : components > 1 ? split(plain, ',') : std::vector{plain})
        value[index++] = component(word);
    if (kind == Kind::override) value.y = plain == "auto" ? 0 : 1;
    raw = value;
}

std::string Parameter::text() const {
    if (kind == Kind::flag) return raw.x != 0 ? "true" : "false";
    if (kind == Kind::choice) return choices[static_cast<size_t>(raw.x)];
    if ((kind == Kind::length || kind == Kind::override) && raw == vec4(0)) return "auto";
    std::vector<std::string> numbers;
    for (int index = 0; index < components; ++index)
        numbers.push_back(fmt::format("{}", raw[index]));
    return join(numbers, ",");
}

std::string Parameter::accepts() const {
    if (kind == Kind::flag) return "true, false";
    if (kind == Kind::choice) return join(choices);
    if (kind == Kind::color) return components == 3 ? "R,G,B" : "R,G,B,A";
    if (kind == Kind::length) return "auto, or a length";
    if (kind == Kind::override) return fmt::format("auto, or {}..{}", range.low, range.high);
    return fmt::format("{}{}..{}", components > 1 ? fmt::format("{} times ", components) : "", range.low, range.high);
}

gl::Uniform Parameter::uniform(float scene_size) const {
    if (kind == Kind::flag) return raw.x != 0;
    if (kind == Kind::length && raw.x == 0) return range.low * scene_size;
    if (kind == Kind::override && raw.y == 0) return usual;
    const auto shortened = [&]<class Number>(glm::vec<4, Number> all) -> gl::Uniform {
        if (components == 1) return all.x;
        if (components == 2) return glm::vec<2, Number>(all);
        return components == 3 ? gl::Uniform(glm::vec<3, Number>(all)) : all;
    };
    return kind == Kind::integer || kind == Kind::choice ? shortened(ivec4(raw)) : shortened(raw);
}

} // namespace lamina
