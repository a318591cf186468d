#include <lamina/graph/frame.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Many specks make a swarm or a tiled floor, so they are weighed together with those that are seen near them. Lengths
// are in allowed errors. The grid wraps round, which can only keep more.
class Specks {
public:
    void add(size_t object, vec2 place, float radius) {
        const ivec2 cell(glm::mod(floor(clamp(place / cell_size, -1e6f, 1e6f)), float(side)));
        const size_t index = area({side, cell.y}) + static_cast<size_t>(cell.x);
        areas_.resize(area(ivec2(side)));
        areas_[index] += square(radius);
        cells_.emplace_back(object, index);
    }

    void leave_out_lonely(std::vector<MeshClusters::Level>& levels) const {
        for (const auto& [object, cell] : cells_)
            if (areas_[cell] < 1) levels[object] = {};
    }

private:
    static constexpr int side = 128;
    static constexpr float cell_size = 16;

    std::vector<float> areas_;
    std::vector<std::pair<size_t, size_t>> cells_;
};

} // namespace

// A shadow is cast by the very triangles that the camera draws, or it would fall on its own surface. Only what the lift
// of a texel hides may differ.
std::vector<MeshClusters::Level> Frame::levels_in(const View& view) const {
    std::vector<MeshClusters::Level> levels;
    levels.reserve(scene.objects.size());
    Specks specks;
    for (const Object& object : scene.objects) {
        const MeshClusters& mesh = clusters[object.mesh];
        levels.push_back(mesh.levels.front());
        if (detail_error == 0 || scene.meshes[object.mesh].topology != Topology::triangles) continue;
        const mat4 placed = world_from(object);
        const float scale =
            std::sqrt(largest(vec3(dot(placed[0], placed[0]), dot(placed[1], placed[1]), dot(placed[2], placed[2]))));
        const float radius = scale * length(mesh.whole.half_extent) + scene.materials[object.material].reach();
        const vec4 center = placed * vec4(mesh.whole.center, 1);
        const auto pixel_of = [&](const View& seen_by) {
            const float gap = length(vec3(seen_by.view_from_world * center)) - radius;
            return 2 * seen_by.half_size_at(std::max(gap, 0.f)).y / static_cast<float>(seen_by.size.y);
        };
        const float allowed = view.casts_shadows ? std::max(detail_error * pixel_of(camera), pixel_of(view))
                                                 : detail_error * pixel_of(view) * (view.is_aside ? 1.5f : 1);
        const auto too_coarse = [&](const MeshClusters::Level& level) { return level.error * scale > allowed; };
        levels.back() = *std::prev(std::find_if(mesh.levels.begin() + 1, mesh.levels.end(), too_coarse));
        if (radius < allowed)
            specks.add(levels.size() - 1, vec2(view.view_from_world * center) / allowed, radius / allowed);
    }
    specks.leave_out_lonely(levels);
    return levels;
}

} // namespace lamina
