#include <lamina/app/option_values.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/measure/results.hpp>
#include <lamina/render/renderer.hpp>

namespace lamina {
namespace {

template <class Number>
Number within(Number value, Number least, Number most) {
    if (value < least || value > most) throw Error("{} is outside the range of {} to {}", value, least, most);
    return value;
}

} // namespace

ivec2 parse_size(std::string_view text) {
    const std::vector<std::string> sides = split(lower_case(text), 'x');
    if (sides.size() != 2) throw Error("'{}' is not WIDTHxHEIGHT", text);
    const ivec2 size(parse_integer(sides[0]), parse_integer(sides[1]));
    validate_output_size(size);
    return size;
}

size_t parse_light_count(std::string_view text) {
    return static_cast<size_t>(within(parse_integer(text), 0, static_cast<int>(max_lamps)));
}

dvec3 parse_point(std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text, 3);
    return {numbers[0], numbers[1], numbers[2]};
}

std::string parse_environment(std::string_view text) {
    uniform_environment(text);
    return std::string(text);
}

Shading parse_shading(std::string_view text) {
    if (plain_name(text) == "phong") return Shading::phong;
    if (plain_name(text) == "pbr") return Shading::pbr;
    throw unknown_name("shading model", text, {"phong", "pbr"});
}

gl::Profile parse_profile(std::string_view text) {
    if (plain_name(text) == "gpu") return gl::Profile::gpu;
    if (plain_name(text) == "software") return gl::Profile::software;
    throw Error("'{}' is neither gpu nor software", text);
}

std::string parse_device(std::string_view text) {
    if (trim(text).empty()) throw Error("it needs a number or a name from `lamina info`");
    return std::string(trim(text));
}

double parse_fov(std::string_view text) {
    const double degrees = parse_number(text);
    if (degrees < 0.001 || degrees > 179) throw Error("{} is not between 0.001 and 179 degrees", degrees);
    return degrees;
}

double parse_fps(std::string_view text) {
    const double fps = parse_number(text);
    if (fps < 1e-6) throw Error("it must be above 0");
    return fps;
}

double parse_length(std::string_view text) {
    const double length = parse_number(text);
    if (length <= 0) throw Error("it must be above 0");
    return length;
}

double parse_scale(std::string_view text) {
    return within(parse_number(text), 0.1, 1.0);
}

std::string parse_quality(std::string_view text) {
    if (std::ranges::count(qualities, plain_name(text)) == 0) throw unknown_name("quality", text, qualities);
    return plain_name(text);
}

int parse_samples(std::string_view text) {
    return within(parse_integer(text), 1, 4096);
}

FrameRange parse_frames(std::string_view text) {
    const std::vector<std::string> ends = split(text, ':');
    if (ends.size() > 2) throw Error("'{}' is neither N nor A:B", text);
    const FrameRange range{ends.size() == 2 ? parse_integer(ends.front()) : 0, parse_integer(ends.back())};
    if (range.first < 0 || range.end <= range.first)
        throw Error("'{}' names no frames; they start at 0, and A:B leaves out B", text);
    return range;
}

std::string parse_file_name(std::string_view text) {
    if (trim(text).empty()) throw Error("it needs a file");
    return std::string(text);
}

double parse_light_radius(std::string_view text) {
    return within(parse_length(text), 1e-9, 1e9);
}

int parse_overdraw(std::string_view text) {
    return within(parse_integer(text), 1, 64);
}

int parse_msaa(std::string_view text) {
    const int samples = within(parse_integer(text), 1, 32);
    if (!std::has_single_bit(static_cast<unsigned>(samples))) throw Error("{} is not a power of two", samples);
    return samples;
}

std::vector<Axis> parse_axes(std::string_view text) {
    std::vector<std::string> names;
    for (const Axis axis : all_axes)
        names.push_back(name_of(axis));
    std::vector<Axis> axes;
    for (const std::string& word : plain_name(text) == "all" ? names : split(text, ',')) {
        const auto found = std::ranges::find(names, plain_name(word));
        if (found == names.end()) throw unknown_name("axis", word, names);
        axes.push_back(all_axes[static_cast<size_t>(found - names.begin())]);
    }
    return axes;
}

double parse_budget(std::string_view text) {
    return within(parse_length(text), 1e-6, 1e6);
}

double parse_percent(std::string_view text) {
    return within(parse_number(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))), 0.0, 1e6);
}

std::pair<std::string, std::string> parse_assignment(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos || text.find('.') > equals)
        throw Error("'{}' is not PASS.PARAMETER=VALUE", text);
    return {plain_name(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

std::optional<std::string> numbered(std::string_view pattern, int number) {
    for (size_t start = pattern.find('%'); start != std::string_view::npos; start = pattern.find('%', start + 1)) {
        const size_t end = pattern.find_first_not_of("0123456789", start + 1);
        if (end == std::string_view::npos || pattern[end] != 'd' || end - start > 3) continue;
        const int width = end > start + 1 ? parse_integer(pattern.substr(start + 1, end - start - 1)) : 1;
        return fmt::format("{}{:0{}}{}", pattern.substr(0, start), number, std::max(width, 1), pattern.substr(end + 1));
    }
    return std::nullopt;
}

} // namespace lamina
