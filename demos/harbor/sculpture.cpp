// Surface nets (Gibson 1998): a vertex in each cell that the surface crosses, and a quad around each edge that it cuts.
#include "sculpture.hpp"

#include <lamina/base/parallel.hpp>

#include <algorithm>
#include <unordered_map>

namespace lamina::demos::harbor {
namespace {

// Below 0 inside. The melting is Quilez's quadratic smooth minimum.
double distance_to(const std::vector<Limb>& limbs, dvec3 point) {
    double nearest = 1e9;
    for (const Limb& limb : limbs) {
        const dvec3 axis = limb.to - limb.from;
        const dvec3 offset = point - limb.from;
        const double clear = std::abs(nearest) + limb.blend + std::max(limb.radii.x, limb.radii.y);
        if (const dvec3 gap = max(min(axis, 0.0) - offset, offset - max(axis, 0.0)); largest(gap) > clear) continue;
        const double along = std::clamp(dot(offset, axis) / (dot(axis, axis) + 1e-18), 0.0, 1.0);
        const double own = distance(offset, axis * along) - glm::mix(limb.radii.x, limb.radii.y, along);
        const double side = limb.carves ? -1 : 1;
        const double overlap = std::max(limb.blend - std::abs(side * nearest - own), 0.0);
        nearest = side * (std::min(side * nearest, own) - square(overlap) / (4 * limb.blend));
    }
    return nearest;
}

class Grid {
public:
    Grid(const std::vector<Limb>& limbs, double cell) : limbs_(limbs), cell_(cell) {
        for (const Limb& limb : limbs)
            for (const dvec3 end : {limb.from, limb.to})
                bounds_.add(Bounds{end, end}.grown(std::max(limb.radii.x, limb.radii.y) + limb.blend / 2 + 2 * cell));
        size = bounds_.extent() / cell + 1.0;
        inside_.resize(area(size) * static_cast<size_t>(size.z));
        parallel_for(static_cast<size_t>(size.z), [&](size_t z) {
            for (int y = 0; y < size.y; ++y)
                fill_row(y, static_cast<int>(z));
        });
    }

    size_t index(ivec3 at) const { return area({size.x, at.z * size.y + at.y}) + static_cast<size_t>(at.x); }
    bool is_inside(ivec3 at) const { return inside_[index(at)] != 0; }

    // From the cell's middle, down the slope onto the surface.
    std::pair<dvec3, dvec3> vertex_in(ivec3 at) const {
        dvec3 point = bounds_.low + (dvec3(at) + 0.5) * cell_;
        dvec3 normal(0);
        for (int step = 0; step < 2; ++step) {
            const double here = distance_to(limbs_, point);
            for (int axis = 0; axis < 3; ++axis)
                normal[axis] = distance_to(limbs_, point + dmat3(0.2 * cell_)[axis]) - here;
            normal = normalize(normal + 1e-12);
            point -= normal * here;
        }
        return {point, normal};
    }

    ivec3 size{0};

private:
    // The distance says how many cells on nothing can change.
    void fill_row(int y, int z) {
        for (int x = 0; x < size.x;) {
            const double distance = distance_to(limbs_, bounds_.low + dvec3(x, y, z) * cell_);
            for (const int end = std::min(x + 1 + static_cast<int>(0.8 * std::abs(distance) / cell_), size.x); x < end;
                 ++x)
                inside_[index({x, y, z})] = distance < 0 ? 1 : 0;
        }
    }

    const std::vector<Limb>& limbs_;
    double cell_;
    Bounds bounds_;
    std::vector<uint8_t> inside_;
};

} // namespace

Mesh sculpt(const std::vector<Limb>& limbs, double cell) {
    const Grid grid(limbs, cell);
    Mesh mesh;
    std::unordered_map<size_t, uint32_t> known;
    std::vector<ivec3> cells;
    const auto vertex = [&](ivec3 at) {
        const auto [entry, is_new] = known.try_emplace(grid.index(at), cells.size());
        if (is_new) cells.push_back(at);
        return entry->second;
    };
    const auto cut_edges = [&](ivec3 at) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto unit = [&](int turn) { return ivec3(mat3(1)[(axis + turn) % 3]); };
            if (grid.is_inside(at) == grid.is_inside(at + unit(0))) continue;
            const ivec3 u = unit(grid.is_inside(at) ? 1 : 2);
            const ivec3 v = unit(grid.is_inside(at) ? 2 : 1);
            mesh.indices.insert(mesh.indices.end(), {vertex(at - u - v), vertex(at - v), vertex(at), vertex(at - u - v),
                                                     vertex(at), vertex(at - u)});
        }
    };
    for (int z = 1; z + 1 < grid.size.z; ++z)
        for (int y = 1; y + 1 < grid.size.y; ++y)
            for (int x = 1; x + 1 < grid.size.x; ++x)
                cut_edges({x, y, z});
    mesh.positions.resize(cells.size());
    mesh.normals.resize(cells.size());
    parallel_for(cells.size(),
                 [&](size_t i) { std::tie(mesh.positions[i], mesh.normals[i]) = grid.vertex_in(cells[i]); });
    return mesh;
}

std::vector<Limb> symmetric(const std::vector<Limb>& limbs) {
    std::vector<Limb> both;
    for (Limb limb : limbs) {
        both.push_back(limb);
        limb.from.x *= -1;
        limb.to.x *= -1;
        if (limb.from.x != 0 || limb.to.x != 0) both.push_back(limb);
    }
    return both;
}

} // namespace lamina::demos::harbor
