#include <lamina/scene/polytope.hpp>

#include <algorithm>

namespace lamina {

// Every corner is where three planes meet, and there are few enough planes to try all.
std::vector<dvec3> corners_of(const Bounds& box, std::vector<dvec4> planes) {
    for (dvec4& plane : planes)
        plane /= std::max(length(dvec3(plane)), 1e-300);
    for (int axis = 0; axis < 3; ++axis) {
        planes.emplace_back(dmat3(1)[axis], -box.low[axis]);
        planes.emplace_back(-dmat3(1)[axis], box.high[axis]);
    }
    const double tolerance = 1e-6 * box.diagonal();
    std::vector<dvec3> corners;
    const auto try_corner = [&](dvec4 a, dvec4 b, dvec4 c) {
        const dmat3 normals = transpose(dmat3(a, b, c));
        if (std::abs(determinant(normals)) < 1e-12) return;
        const dvec4 point(inverse(normals) * -dvec3(a.w, b.w, c.w), 1);
        if (std::ranges::all_of(planes, [&](dvec4 plane) { return dot(plane, point) >= -tolerance; }))
            corners.emplace_back(point);
    };
    for (size_t a = 0; a < planes.size(); ++a)
        for (size_t b = 0; b < a; ++b)
            for (size_t c = 0; c < b; ++c)
                try_corner(planes[a], planes[b], planes[c]);
    return corners;
}

} // namespace lamina
