// Ear clipping: an ear is a convex corner whose triangle holds no other corner, and so can be cut off.
#include <lamina/io/import/polygon.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Positive if the way from a over b to c turns left.
double turn(dvec2 a, dvec2 b, dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The corners in the coordinate plane that faces the polygon most, where they run counter-clockwise.
std::vector<dvec2> flattened(std::span<const uint32_t> corners, const std::vector<vec3>& positions) {
    const auto at = [&](size_t i) { return dvec3(positions[corners[i]]) - dvec3(positions[corners[0]]); };
    dvec3 normal(0);
    for (size_t i = 2; i < corners.size(); ++i)
        normal += cross(at(i - 1), at(i));
    int axis = 0;
    for (const int other : {1, 2})
        if (std::abs(normal[other]) > std::abs(normal[axis])) axis = other;
    std::vector<dvec2> points;
    for (size_t i = 0; i < corners.size(); ++i)
        points.emplace_back(at(i)[(axis + 1) % 3], at(i)[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1));
    return points;
}

} // namespace

void triangulate(std::span<const uint32_t> corners, const std::vector<vec3>& positions,
                 std::vector<uint32_t>& indices) {
    const std::vector<dvec2> points = flattened(corners, positions);
    const size_t count = corners.size();
    std::vector<size_t> next(count);
    for (size_t i = 0; i < count; ++i)
        next[i] = (i + 1) % count;
    std::vector<size_t> concave; // only these can lie in an ear
    for (size_t i = 0; i < count; ++i)
        if (turn(points[i], points[next[i]], points[next[next[i]]]) <= 0) concave.push_back(next[i]);

    const auto is_ear = [&](dvec2 a, dvec2 b, dvec2 c) {
        return turn(a, b, c) > 0 && std::ranges::none_of(concave, [&](size_t other) {
                   const dvec2 p = points[other];
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
               });
    };
    // A polygon that crosses itself or has no area can run out of ears. The rest of it then becomes a fan.
    for (size_t a = 0, left = count, misses = 0; left >= 3;) {
        const size_t b = next[a];
        const size_t c = next[b];
        const bool has_ears = misses < left;
        if (has_ears && !is_ear(points[a], points[b], points[c])) {
            a = b;
            ++misses;
            continue;
        }
        indices.insert(indices.end(), {corners[a], corners[b], corners[c]});
        next[a] = c;
        std::erase(concave, b);
        --left;
        if (has_ears) misses = 0;
    }
}

} // namespace lamina
