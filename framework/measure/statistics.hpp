#pragma once

#include <lamina/measure/difference.hpp>

namespace lamina {

// Interpolates between the two nearest values. `share` goes from 0 to 1, and `values` must not be empty.
double percentile(std::vector<double> values, double share);

inline double median(std::vector<double> values) {
    return percentile(std::move(values), 0.5);
}

// A percentile of a sample, and the interval that holds the true one with a confidence of 95% or more. An end is
// infinite where the sample is too small to bound it.
struct Estimate {
    double value;
    double low;
    double high;
};

// The fewest values that bound a median from both sides.
inline constexpr int enough_for_a_median = 6;

// The ends are two of the values themselves, chosen by rank, so nothing is assumed about their distribution.
Estimate estimate(std::vector<double> values, double share);

} // namespace lamina
