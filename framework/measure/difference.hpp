#pragma once

#include <lamina/scene/image.hpp>

#include <string>

namespace lamina {

// What a PSNR of equal pictures is given as, since JSON has no infinity.
inline constexpr double identical_db = 99;

// Differences are in levels: 255 is white, or for floats the first picture's brightest value. Where a pixel's alpha
// differs by more than one of its colours, that counts instead.
struct Difference {
    double psnr_db = identical_db;
    double largest = 0;
    double share = 0; // of the pixels that differ at all
    Image heat_map;   // black where they are equal, blue at 1 level, red at 16 and white from 128

    std::string summary() const;
};

// Throw if the sizes differ.
Difference difference_of(const Image& a, const Image& b);
Difference difference_of(const FloatImage& a, const FloatImage& b);

// The peak signal-to-noise ratio over red, green and blue alone, in dB.
double psnr(const Image& a, const Image& b);

} // namespace lamina
