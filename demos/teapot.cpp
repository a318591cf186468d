// A teapot of four parts, each a Bézier outline swept around a Bézier spine.
#include "teapot.hpp"

#include "props.hpp"

#include <lamina/scene/shapes.hpp>

namespace lamina::demos {
namespace {

// Cubic Bézier curves end to end: a first point, and three more for each curve.
using Spline = std::vector<dvec2>;

int curves_in(const Spline& spline) {
    return count_of(spline) / 3;
}

// `share` goes from 0 to 1 over the whole spline.
dvec2 point_on(const Spline& spline, double share) {
    const double place = share * curves_in(spline);
    const int curve = glm::clamp(static_cast<int>(place), 0, curves_in(spline) - 1);
    const dvec2* p = &spline[static_cast<size_t>(curve) * 3];
    const double t = place - curve;
    const double s = 1 - t;
    return s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
}

// The spine lies in the xy plane. A point of the outline is a radius, and a share of the way along the spine.
Mesh sweep(const Spline& spine, const Spline& outline, ivec2 cells) {
    return shapes::surface(cells, [&](dvec2 uv) {
        constexpr double step = 1e-3;
        const dvec2 ring = point_on(outline, uv.y);
        const dvec2 ahead = normalize(point_on(spine, ring.y + step) - point_on(spine, ring.y - step));
        const double angle = 2 * std::numbers::pi * (uv.x - 0.25); // the seam is under the handle
        const dvec3 out(sin(angle) * dvec2(ahead.y, -ahead.x), cos(angle));
        return dvec3(point_on(spine, ring.y), 0) + ring.x * out;
    });
}

// Around the y axis, so that the outline's points are a radius and a height.
Mesh revolve(const Spline& outline, int rings_per_curve) {
    const Spline axis{{0, 0}, {0, 1.0 / 3}, {0, 2.0 / 3}, {0, 1}};
    return sweep(axis, outline, {48, rings_per_curve * curves_in(outline)});
}

// clang-format off
Mesh body() {
    return revolve({{0, 0},
                    {0.1, 0},      {0.2, 0},      {0.29, 0},      // base
                    {0.325, 0},    {0.32, 0.03},  {0.305, 0.04},  // foot
                    {0.29, 0.05},  {0.33, 0.065}, {0.37, 0.09},
                    {0.47, 0.152}, {0.53, 0.25},  {0.53, 0.37},   // belly
                    {0.53, 0.53},  {0.43, 0.655}, {0.31, 0.705},  // shoulder
                    {0.286, 0.715}, {0.29, 0.73}, {0.3, 0.74},    // neck
                    {0.32, 0.76},  {0.27, 0.79},  {0.255, 0.73}}, // rim
                   7);
}

Mesh lid() {
    return revolve({{0.265, 0.735},
                    {0.265, 0.8},   {0.16, 0.84},   {0.08, 0.855}, // dome
                    {0.027, 0.865}, {0.022, 0.89},  {0.048, 0.91}, // stem
                    {0.1, 0.95},    {0.06, 1},      {0, 1}},       // knob
                   8);
}

Mesh spout() {
    return sweep({{0.4, 0.26}, {0.8, 0.25}, {0.63, 0.62}, {0.9, 0.74}},
                 {{0.15, 0},
                  {0.11, 0.2},    {0.06, 0.55},   {0.047, 0.9},
                  {0.045, 0.954}, {0.055, 1.005}, {0.043, 1.005}, // lip
                  {0.028, 1.005}, {0.035, 0.9},   {0, 0.85}},     // bore
                 {20, 42});
}

Mesh handle() {
    return sweep({{-0.38, 0.56},
                  {-0.56, 0.72}, {-0.86, 0.76}, {-0.86, 0.53},
                  {-0.86, 0.3},  {-0.62, 0.27}, {-0.4, 0.19}},
                 {{0.062, 0}, {0.036, 1.0 / 3}, {0.026, 2.0 / 3}, {0.048, 1}},
                 {16, 36});
}
// clang-format on

} // namespace

Mesh teapot() {
    Mesh mesh = body();
    for (const Mesh& part : {lid(), spout(), handle()})
        append(mesh, part);
    return mesh;
}

} // namespace lamina::demos
