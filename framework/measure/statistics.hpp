#pragma once

#include <lamina/measure/difference.hpp>

namespace lamina {

// Interpolates between the two nearest values. `share` goes from 0 to 1, and `values` must not be empty.
double percentile(std::vector<double> values, double share);

inline double median(std::vector<double> values) {
    return percentile(std::move(values), 0.5);
}

} // namespace lamina
