#include <lamina/app/option_values.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/render/renderer.hpp>

namespace lamina {

ivec2 parse_size(std::string_view text) {
    const std::vector<std::string> sides = split(lower_case(text), 'x');
    if (sides.size() != 2) throw Error("'{}' is not WIDTHxHEIGHT", text);
    const ivec2 size(parse_integer(sides[0]), parse_integer(sides[1]));
    validate_output_size(size);
    return size;
}

size_t parse_light_count(std::string_view text) {
    const int count = parse_integer(text);
    if (count < 0 || static_cast<size_t>(count) > max_lamps)
        throw Error("{} is outside the range of 0 to {}", count, max_lamps);
    return static_cast<size_t>(count);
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
    const double scale = parse_number(text);
    if (scale < 0.1 || scale > 1) throw Error("{} is outside the range of 0.1 to 1", scale);
    return scale;
}

std::string parse_quality(std::string_view text) {
    if (std::ranges::count(qualities, plain_name(text)) == 0) throw unknown_name("quality", text, qualities);
    return plain_name(text);
}

int parse_samples(std::string_view text) {
    constexpr int most = 4096;
    const int samples = parse_integer(text);
    if (samples < 1 || samples > most) throw Error("{} is outside the range of 1 to {}", samples, most);
    return samples;
}

FrameRange parse_frames(std::string_view text) {
    const std::vector<std::string> ends = split(text, ':');
    if (ends.size() > 2) throw Error("'{}' is neither N nor A:B", text);
    const FrameRange range{ends.size() == 2 ? parse_integer(ends.front()) : 0, parse_integer(ends.back())};
    if (range.first < 0 || range.end <= range.first)
        throw Error("'{}' names no frames; they start at 0, and A:B leaves out B", text);
    return range;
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
