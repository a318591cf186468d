#pragma once

#include <lamina/gl/driver.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/io/model.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lamina {

enum class Axis;

struct FrameRange {
    int first = 0;
    int end = 1; // left out
};

// The command line, checked as far as that needs no scene. Only `bench` takes more than one item in a list.
struct Options {
    std::string command;
    std::string input; // for `passes` a pass, for `new` a name, for `diff` the first picture
    std::string output;

    // What decides the picture. A PNG carries these.
    ModelChoice model;
    std::vector<std::string> pipelines;
    std::string quality;
    std::vector<ivec2> sizes;
    std::vector<size_t> lights;
    std::vector<AddedShader> added;
    std::vector<std::pair<std::string, bool>> switches; // in the order given
    std::vector<std::string> settings;                  // PASS.PARAMETER=VALUE
    std::string show;
    std::optional<std::string> environment;
    std::optional<dvec3> eye;
    std::optional<dvec3> target;
    std::optional<double> fov;
    std::optional<double> orthographic_height;
    std::string camera;
    std::optional<Shading> shading;
    std::optional<double> time;
    double fps = 30;
    int samples = 1;
    bool transparent = false;
    std::optional<gl::Profile> profile;

    std::string device;
    std::optional<FrameRange> frames;
    bool strict = false;
    bool resume = false;
    bool panel = true;
    bool vsync = true;
    std::optional<double> scale; // of the window's picture
    bool reopened = false;       // from a PNG or a settings file

    std::string second_input; // for `diff`
    double least_db = 40;
    std::string starter = "shader"; // for `new`

    struct Bench {
        std::vector<double> radii;
        std::vector<int> overdraws;
        std::vector<int> msaas;
        std::vector<Axis> sweeps;
        std::optional<double> budget; // seconds a cell
        std::string json;
        std::string csv;
        std::string report;
        std::string baseline;
        double tolerance = 20; // percent
    } bench;

    ivec2 size() const { return sizes.empty() ? ivec2(1280, 720) : sizes.front(); }
    gl::DriverOptions driver() const { return {profile, strict}; }
    double time_of(int frame) const { return time.value_or(0) + frame / fps; }
};

// Empty if all that was asked for is the help or the version, which it has then printed. Where INPUT carries settings,
// the other options change those. Throws a UsageError.
std::optional<Options> parse_options(int argc, const char* const* argv);

// The reverse: the options that decide the picture, without INPUT, each as one word.
std::vector<std::string> picture_arguments(const Options& options);
Options parse_picture_arguments(const std::vector<std::string>& arguments);

} // namespace lamina
