#pragma once

#include <lamina/app/options.hpp>

// The values of options as people type them. Each throws an Error that says what is wrong.
namespace lamina {

ivec2 parse_size(std::string_view text);
size_t parse_light_count(std::string_view text);
dvec3 parse_point(std::string_view text);
std::string parse_environment(std::string_view text); // a file is only read later
Shading parse_shading(std::string_view text);
gl::Profile parse_profile(std::string_view text);
std::string parse_device(std::string_view text); // it is only looked for later
double parse_fov(std::string_view text);
double parse_fps(std::string_view text);
double parse_length(std::string_view text);
double parse_scale(std::string_view text);
std::string parse_quality(std::string_view text);
int parse_samples(std::string_view text);
FrameRange parse_frames(std::string_view text);
std::string parse_file_name(std::string_view text);
double parse_light_radius(std::string_view text);
int parse_overdraw(std::string_view text);
int parse_msaa(std::string_view text);
std::vector<Axis> parse_axes(std::string_view text);
double parse_budget(std::string_view text);
double parse_percent(std::string_view text);

// "PASS.PARAMETER=VALUE" as its key and its value.
std::pair<std::string, std::string> parse_assignment(std::string_view text);

// `pattern` with the number in place of its %d or %04d. Empty if it has neither.
std::optional<std::string> numbered(std::string_view pattern, int number);

} // namespace lamina
