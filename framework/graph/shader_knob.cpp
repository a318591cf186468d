#include <lamina/base/text.hpp>
#include <lamina/graph/shader_knob.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Kind = Parameter::Kind;
using Knob = ShaderInterface::Knob;

const std::map<std::string, std::pair<Kind, int>> types{
    {"bool", {Kind::flag, 1}},     {"int", {Kind::integer, 1}},   {"ivec2", {Kind::integer, 2}},
    {"ivec3", {Kind::integer, 3}}, {"ivec4", {Kind::integer, 4}}, {"float", {Kind::number, 1}},
    {"vec2", {Kind::number, 2}},   {"vec3", {Kind::number, 3}},   {"vec4", {Kind::number, 4}}};

float literal(std::string word) {
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (word.ends_with('f') || word.ends_with('F')) word.pop_back();
    return static_cast<float>(parse_number(word));
}

// "0.5", "vec3(1)" or "vec2(1, -2)".
std::optional<vec4> plain_value(const GlslOutline::Declaration& uniform, int components) try {
    std::string text = join(uniform.value, "");
    if (text.starts_with(uniform.type + "(") && text.ends_with(')'))
        text = text.substr(uniform.type.size() + 1, text.size() - uniform.type.size() - 2);
    const std::vector<std::string> words = split(text, ',');
    if (words.size() != 1 && count_of(words) != components) return std::nullopt;
    vec4 value(0);
    for (int index = 0; index < components; ++index)
        value[index] = literal(words[static_cast<size_t>(index) % words.size()]);
    return value;
} catch (const Error&) {
    return std::nullopt;
}

Range range_around(vec4 value, Kind kind) {
    const float reach =
        std::max(2 * std::max(largest(vec3(abs(value))), std::abs(value.w)), kind == Kind::integer ? 10.f : 1.f);
    return {.low = any(lessThan(value, vec4(0))) ? -reach : 0, .high = reach, .any_sign = true};
}

Range take_range(std::string_view& text) {
    const Error malformed("'//@ {}' starts with no range; write it as in //@ 0..1 Help", text);
    const size_t dots = text.find("..");
    if (dots == std::string_view::npos || text.substr(dots).starts_with("...")) throw Error(malformed);
    const std::string low(trim(text.substr(0, dots)));
    text = trim(text.substr(dots + 2));
    Range range;
    try {
        range = {literal(low), literal(take_word(text))};
    } catch (const Error&) {
        throw Error(malformed);
    }
    if (range.low >= range.high)
        throw Error("the range {}..{} is empty; put its lower end first", range.low, range.high);
    return range;
}

void make_choice(Knob& knob, const std::string& words) {
    if (knob.kind != Kind::integer || knob.components > 1)
        throw Error("only an int can hold a choice; declare it as one");
    knob.kind = Kind::choice;
    knob.choices = split(lower_case(words), '|');
    for (const std::string& choice : knob.choices)
        if (as_identifier(choice) != choice)
            throw Error("'{}' cannot name a choice; write them as in //@ soft|hard Help", choice);
    if (knob.value.x < 0 || knob.value.x >= static_cast<float>(knob.choices.size()))
        throw Error("there is no choice number {}; they start at 0", knob.value.x);
}

void annotate(Knob& knob, std::string_view text) {
    std::string_view rest = text;
    const std::string word = lower_case(take_word(rest));
    const bool color = word == "color" || word == "colour";
    if (color && knob.kind == Kind::number && knob.components >= 3) {
        knob.kind = Kind::color;
        knob.range = {};
        text = rest;
    } else if (word.find('|') != std::string::npos) {
        make_choice(knob, word);
        text = rest;
    } else if (word.find_first_of("0123456789-+.[(") == 0 || word.find("..") != std::string::npos) {
        knob.range = take_range(text);
    }
    knob.help = text;
}

} // namespace

std::string take_word(std::string_view& text) {
    const size_t end = std::min(text.find_first_of(" \t"), text.size());
    std::string word(text.substr(0, end));
    text = trim(text.substr(end));
    return word;
}

std::optional<Knob> knob_of(const GlslOutline::Declaration& uniform) {
    const auto type = types.find(uniform.type);
    if (type == types.end() || uniform.is_array) {
        if (!uniform.annotation) return std::nullopt;
        throw Error("'{}' cannot be a parameter; declare it as a bool, an int, a float, or a vector of numbers",
                    uniform.name);
    }
    const auto [kind, components] = type->second;
    const std::optional<vec4> value = plain_value(uniform, components);
    if (!value && !uniform.annotation) return std::nullopt;
    if (!value && !uniform.value.empty())
        throw Error("the value of '{}' is worked out; a parameter starts from plain numbers, such as 0.5",
                    uniform.name);
    Knob knob{uniform.name, kind, components, value.value_or(vec4(0)), range_around(value.value_or(vec4(0)), kind)};
    annotate(knob, uniform.annotation.value_or(""));
    for (int index = 0; !value && index < components; ++index)
        knob.value[index] = std::clamp(0.f, knob.range.low, knob.range.high);
    return knob;
}

} // namespace lamina
