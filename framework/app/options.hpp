#pragma once

#include <lamina/base/math.hpp>
#include <lamina/scene/material.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lamina {

struct FrameRange {
    int first = 0;
    int end = 1; // left out
};

// The command line, checked as far as that needs no scene. Only `bench` takes more than one item in a list.
struct Options {
    std::string command;
    std::string input; // for `passes`, a pass
    std::string output;
    std::string json;
    std::vector<std::string> pipelines;
    std::vector<ivec2> sizes;
    std::vector<size_t> lights;
    std::vector<std::pair<std::string, bool>> switches; // in the order given
    std::vector<std::string> settings;                  // PASS.PARAMETER=VALUE
    std::string show;
    std::optional<std::string> environment;
    std::optional<dvec3> eye;
    std::optional<dvec3> target;
    std::optional<double> fov;
    std::string camera;
    std::optional<Shading> shading;
    std::optional<double> time;
    std::optional<FrameRange> frames;
    double fps = 30;
    bool strict = false;

    ivec2 size() const { return sizes.empty() ? ivec2(1280, 720) : sizes.front(); }
    double time_of(int frame) const { return time.value_or(0) + frame / fps; }
};

// Empty if all that was asked for is the help or the version, which it has then printed. Throws a UsageError.
std::optional<Options> parse_options(int argc, const char* const* argv);

} // namespace lamina
