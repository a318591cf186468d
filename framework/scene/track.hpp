#pragma once

#include <span>
#include <vector>

namespace lamina {

// The key frames of one property, as in glTF's animation samplers.
struct Track {
    enum class Interpolation { step, linear, cubic };

    Interpolation interpolation = Interpolation::linear;
    bool is_rotation = false;  // its values are quaternions: x, y, z, w
    std::vector<float> times;  // seconds; never empty, never falling
    std::vector<float> values; // for each time a value, or if cubic an in-tangent, a value and an out-tangent

    // How many numbers make a value.
    size_t width() const { return values.size() / times.size() / (interpolation == Interpolation::cubic ? 3 : 1); }

    // Before the first key and after the last, it holds still.
    std::vector<double> at(double time) const;
};

} // namespace lamina
