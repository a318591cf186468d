#pragma once

#include <lamina/measure/findings.hpp>

namespace lamina {

// Frame time along a sweep, for the page and the panel to draw. Places go from 0 to 1, rightwards and upwards.
struct Plot {
    struct Mark {
        double place;
        std::string label;
    };

    struct Point {
        double x;
        Estimate y; // the median; an end that is not bounded lies on it
        std::string label;
    };

    struct Line {
        std::string pipeline;
        std::vector<Point> points;
    };

    std::vector<Mark> x_ticks;
    std::vector<Mark> y_ticks;
    std::vector<Mark> crossovers; // along x
    std::vector<Line> lines;
    bool is_of_gpu_time = false;
    bool is_logarithmic = false; // in y
};

Plot plot_of(const Sweep& sweep);

// From 0 to 255, for a dark ground. Neighbours differ also to the colour-blind.
ivec3 series_color(size_t number);

} // namespace lamina
