#pragma once

#include <lamina/base/math.hpp>

#include <limits>

namespace lamina {

// An axis-aligned box. It starts empty.
struct Bounds {
    dvec3 low{std::numeric_limits<double>::infinity()};
    dvec3 high{-std::numeric_limits<double>::infinity()};

    bool empty() const { return any(greaterThan(low, high)); }
    dvec3 center() const { return (low + high) * 0.5; }
    dvec3 extent() const { return high - low; }
    double diagonal() const { return length(extent()); }
    dvec3 corner(int index) const {
        return mix(low, high, glm::bvec3((index & 1) != 0, (index & 2) != 0, (index & 4) != 0));
    }

    void add(dvec3 point) { add({point, point}); }
    void add(const Bounds& other) { *this = {min(low, other.low), max(high, other.high)}; }

    Bounds within(const Bounds& other) const { return {max(low, other.low), min(high, other.high)}; }
    Bounds grown(double margin) const { return {low - margin, high + margin}; }

    // The box around this one after an affine transform.
    Bounds transformed(const dmat4& transform) const {
        if (empty()) return {};
        const dvec3 middle(transform * dvec4(center(), 1));
        const dvec3 half = dmat3(abs(transform[0]), abs(transform[1]), abs(transform[2])) * extent() * 0.5;
        return {middle - half, middle + half};
    }
};

} // namespace lamina
