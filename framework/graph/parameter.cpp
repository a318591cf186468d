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
        if (candidate->name == plain_name(name)) return *candidate;
        known.push_back(candidate->name);
    }
    throw unknown_name("parameter", name, known);
}

Parameter::Parameter(Tunable* owner, std::string label, Kind of_kind, vec3 value, Range limits, std::string explanation,
                     std::vector<std::string> names)
    : name(std::move(label)), help(std::move(explanation)), kind(of_kind), range(limits), choices(std::move(names)),
      initial(value), raw(value) {
    owner->parameters_.push_back(this);
}

float Parameter::checked(double value) const {
    if (std::abs(value) > range.most) throw Error("{} is past the limit of {}", value, range.most);
    const auto rounded = static_cast<float>(value);
    if (range.low > 0 && rounded <= 0) throw Error("it must be above 0, not {}", value);
    if (range.low == 0 && rounded < 0) throw Error("it cannot be negative, as {} is", value);
    return rounded;
}

void Parameter::parse(std::string_view text) {
    const std::string word = plain_name(text);
    switch (kind) {
    case Kind::flag: raw = vec3(parse_flag(word)); break;
    case Kind::integer: raw = vec3(checked(parse_integer(word))); break;
    case Kind::number: raw = vec3(checked(parse_number(word))); break;
    case Kind::length: raw = vec3(word == "auto" ? 0 : checked(parse_number(word))); break;
    case Kind::color: {
        const std::vector<double> rgb = parse_numbers(word, 3);
        raw = {checked(rgb[0]), checked(rgb[1]), checked(rgb[2])};
        break;
    }
    case Kind::choice: {
        const auto found = std::ranges::find(choices, word);
        if (found == choices.end()) throw unknown_name("choice", word, choices);
        raw = vec3(static_cast<float>(found - choices.begin()));
    }
    }
}

std::string Parameter::text() const {
    if (kind == Kind::flag) return raw.x != 0 ? "true" : "false";
    if (kind == Kind::choice) return choices[static_cast<size_t>(raw.x)];
    if (kind == Kind::color) return fmt::format("{},{},{}", raw.x, raw.y, raw.z);
    return kind == Kind::length && raw.x == 0 ? "auto" : fmt::format("{}", raw.x);
}

std::string Parameter::accepts() const {
    if (kind == Kind::flag) return "true, false";
    if (kind == Kind::choice) return join(choices);
    if (kind == Kind::color) return "R,G,B";
    return kind == Kind::length ? "auto, or a length" : fmt::format("{}..{}", range.low, range.high);
}

gl::Uniform Parameter::uniform(float scene_size) const {
    if (kind == Kind::flag) return raw.x != 0;
    if (kind == Kind::integer || kind == Kind::choice) return static_cast<int>(raw.x);
    if (kind == Kind::color) return raw;
    return kind == Kind::length && raw.x == 0 ? range.low * scene_size : raw.x;
}

} // namespace lamina
