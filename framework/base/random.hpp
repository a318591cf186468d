#pragma once

#include <lamina/base/math.hpp>

#include <random>

namespace lamina {

// Seeded numbers that are the same everywhere, which the standard library's distributions don't promise.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f; }

    vec3 between(vec3 low, vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

private:
    std::mt19937 engine_;
};

} // namespace lamina
