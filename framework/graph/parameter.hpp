#pragma once

#include <lamina/gl/uniform.hpp>

#include <limits>
#include <optional>

namespace lamina {

class Parameter;

// Something with parameters: a pass or a demo. They are its members, and sign up as they are made.
class Tunable {
public:
    Tunable() = default;
    Tunable(const Tunable&) = delete;
    Tunable& operator=(const Tunable&) = delete;
    virtual ~Tunable() = default;

    const std::vector<Parameter*>& parameters() const { return parameters_; }

    // Throws, suggesting the nearest name, if there is none.
    Parameter& parameter(std::string_view name) const;

private:
    friend class Parameter;
    std::vector<Parameter*> parameters_;
};

// `low` and `high` are the slider's ends. Values beyond them are accepted, unless they are above `most`, or have
// a sign that `low` rules out.
struct Range {
    float low = 0;
    float high = 1;
    float most = 1e9f;
    bool any_sign = false;
};

// A value declared once, which gives it its widget, its `--set` key, its key in files and its uniform.
class Parameter {
public:
    enum class Kind { flag, integer, number, color, choice, length, override };

    // Passes in C++ use the classes below. Integers and numbers may have up to four components, colours three or four.
    Parameter(Tunable* owner, std::string label, Kind of_kind, int count, vec4 value, Range limits,
              std::string explanation, std::vector<std::string> names = {});
    Parameter(const Parameter&) = delete;
    Parameter& operator=(const Parameter&) = delete;
    ~Parameter() = default;

    const std::string name;
    const std::string help;
    const Kind kind;
    const int components;
    const Range range;
    const std::vector<std::string> choices;
    const vec4 initial;
    vec4 raw; // for a choice its index; 0 for an automatic length; an Override has 1 in y once it is set

    mutable float usual = 0; // what an Override that is not set comes to

    // Throws on a value that makes no sense, and then keeps the old one.
    void parse(std::string_view text);
    std::string text() const;

    // "0..2", "bilinear, soft"
    std::string accepts() const;

    gl::Uniform uniform(float scene_size) const;

private:
    float checked(double value) const;
    float component(const std::string& word) const;
};

// A bool, an int, a float, a vec2, a vec4, or a linear colour as a vec3.
template <class T>
class Param : public Parameter {
public:
    Param(Tunable* owner, std::string label, T value, Range limits, std::string explanation)
        : Parameter(owner, std::move(label), kind_of(), count(), as_raw(value), limits, std::move(explanation)) {}
    Param(Tunable* owner, std::string label, T value, std::string explanation)
        : Param(owner, std::move(label), value, {}, std::move(explanation)) {}

    T get() const {
        if constexpr (std::is_arithmetic_v<T>)
            return static_cast<T>(raw.x);
        else
            return T(raw);
    }
    operator T() const { return get(); }

private:
    static vec4 as_raw(double number) { return dvec4(number, 0, 0, 0); }
    static vec4 as_raw(vec2 pair) { return {pair, 0, 0}; }
    static vec4 as_raw(vec3 color) { return {color, 0}; }
    static vec4 as_raw(vec4 vector) { return vector; }

    static constexpr int count() {
        if constexpr (std::is_arithmetic_v<T>)
            return 1;
        else
            return T::length();
    }

    static constexpr Kind kind_of() {
        if (std::is_same_v<T, bool>) return Kind::flag;
        if (std::is_same_v<T, int>) return Kind::integer;
        return std::is_same_v<T, vec3> ? Kind::color : Kind::number;
    }
};

// One of several names, at first the first. Shaders are compiled with NAME_CHOICE defined.
class Choice : public Parameter {
public:
    Choice(Tunable* owner, std::string label, std::vector<std::string> names, std::string explanation)
        : Parameter(owner, std::move(label), Kind::choice, 1, vec4(0), {}, std::move(explanation), std::move(names)) {}

    bool operator==(std::string_view choice) const { return text() == choice; }
};

// A length in world units. At first it is `auto`, which means `share` of the scene's diagonal.
class Length : public Parameter {
public:
    Length(Tunable* owner, std::string label, float share, std::string explanation)
        : Parameter(owner, std::move(label), Kind::length, 1, vec4(0), {share, share}, std::move(explanation)) {}

    float get(float scene_size) const { return std::get<float>(uniform(scene_size)); }
};

// A number that the scene has, or that a pass works out. At first it is `auto`, which leaves that as it is.
class Override : public Parameter {
public:
    Override(Tunable* owner, std::string label, Range limits, std::string explanation)
        : Parameter(owner, std::move(label), Kind::override, 1, vec4(0), limits, std::move(explanation)) {}

    bool is_set() const { return raw.y != 0; }

    template <class Number>
    void apply_to(Number& value) const {
        usual = static_cast<float>(value);
        if (is_set()) value = raw.x;
    }
};

} // namespace lamina
