#include <lamina/io/import/point_normals.hpp>

#include <algorithm>
#include <unordered_map>

namespace lamina {
namespace {

constexpr int most_cells = 512; // along the cloud's diagonal
constexpr int pitch = most_cells + 3;

struct Cell {
    dmat4 moments{0}; // the sum of p p^T, with p = (x, y, z, 1)
    vec3 normal{0};
};

// The axis of least variance is the largest one of the covariance's adjugate, and squaring that leaves only it.
vec3 normal_of(const dmat4& moments) {
    const double count = moments[3][3];
    const dvec3 mean = dvec3(moments[3]) / count;
    const dmat3 c = dmat3(moments) / count - outerProduct(mean, mean);
    dmat3 axes(cross(c[1], c[2]), cross(c[2], c[0]), cross(c[0], c[1]));
    axes *= axes;
    axes *= axes;
    const dvec3 normal =
        normalize(std::ranges::max({axes[0], axes[1], axes[2]}, {}, [](dvec3 v) { return dot(v, v); }));
    return count >= 4 && is_finite(normal) ? normal : dvec3(0);
}

} // namespace

void fit_normals(Mesh& cloud) {
    Bounds bounds;
    for (const vec3 point : cloud.positions)
        if (is_finite(point)) bounds.add(point);
    if (bounds.empty() || bounds.diagonal() == 0) return;
    // On a surface, that makes a cell about as wide as from one point to the next.
    const double cells_across = std::min<double>(std::sqrt(double(cloud.positions.size())), most_cells);
    const auto in_cells = [&](vec3 point) {
        return is_finite(point) ? (dvec3(point) - bounds.low) * (cells_across / bounds.diagonal()) + 1.0 : dvec3(0);
    };
    const auto key_of = [](ivec3 cell) { return (cell.z * pitch + cell.y) * pitch + cell.x; };

    std::unordered_map<int, Cell> cells;
    for (const vec3 point : cloud.positions) {
        const dvec4 place(in_cells(point), 1);
        cells[key_of(place)].moments += outerProduct(place, place);
    }
    for (auto& [key, cell] : cells) {
        dmat4 around(0);
        for (int i = 0; i < 27; ++i)
            if (const auto found = cells.find(key + key_of(ivec3(i % 3, i / 3 % 3, i / 9) - 1)); found != cells.end())
                around += found->second.moments;
        cell.normal = normal_of(around);
    }
    for (const vec3 point : cloud.positions)
        cloud.normals.push_back(cells.at(key_of(in_cells(point))).normal);
}

} // namespace lamina
