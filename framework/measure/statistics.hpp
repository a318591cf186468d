#pragma once

#include <lamina/scene/image.hpp>

namespace lamina {

// Interpolates between the two nearest values. `share` goes from 0 to 1, and `values` must not be empty.
double percentile(std::vector<double> values, double share);

inline double median(std::vector<double> values) {
    return percentile(std::move(values), 0.5);
}

// What psnr() gives for equal pictures, since JSON has no infinity.
inline constexpr double identical_db = 99;

// The peak signal-to-noise ratio over red, green and blue, in dB.
double psnr(const Image& a, const Image& b);

} // namespace lamina
