// Connected triangles that face along the same axis form a chart, which is flattened along that axis. The charts'
// rectangles are put on shelves, tallest first.
#include "lightmap_atlas.hpp"

#include <lamina/base/error.hpp>

#include <algorithm>
#include <map>

namespace lamina {
namespace {

constexpr int least_size = 512;
constexpr int largest_size = 4096;
constexpr int gutter = 1; // texels around a chart, for the bilinear filter

struct Chart {
    Bounds bounds; // flattened, in world units
    ivec2 corner{0};

    ivec2 texels(double density) const { return ivec2(dvec2(bounds.extent()) * density) + 1 + 2 * gutter; }
};

// A mesh whose vertices each belong to one chart.
struct Unwrapped {
    Object* object;
    Mesh mesh;
    std::vector<dvec2> flattened;
    std::vector<size_t> charts;
};

bool can_be_lightmapped(const Scene& scene, const Object& object) {
    const Material& material = scene.materials[object.material];
    return object.lightmapped && !object.mount && scene.meshes[object.mesh].topology == Topology::triangles &&
           material.shading != Shading::unlit && material.alpha_mode != AlphaMode::blend && !material.transmits() &&
           !material.is_displaced();
}

// 0 to 5: the axis that a normal is nearest to, and its sign.
int facing_of(dvec3 normal) {
    const dvec3 size = abs(normal);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

uint32_t root_of(std::vector<uint32_t>& parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

Unwrapped unwrap(const Mesh& source, Object& object, std::vector<Chart>& charts) {
    Unwrapped result{&object, source};
    const dmat3 axes(object.world_from_object);
    const dvec3 scale(length(axes[0]), length(axes[1]), length(axes[2]));
    const auto position = [&](uint32_t vertex) { return dvec3(source.positions[vertex]) * scale; };

    std::vector<std::optional<uint32_t>> copies(6 * source.positions.size()); // by vertex and facing
    std::vector<uint32_t> originals;
    std::vector<uint32_t> parents;
    for (size_t first = 0; first < source.indices.size(); first += 3) {
        uint32_t* corners = &result.mesh.indices[first];
        const int facing =
            facing_of(cross(position(corners[1]) - position(corners[0]), position(corners[2]) - position(corners[0])));
        for (int k = 0; k < 3; ++k) {
            std::optional<uint32_t>& copy = copies[size_t{6} * corners[k] + static_cast<size_t>(facing)];
            if (!copy) {
                copy = parents.emplace_back(static_cast<uint32_t>(originals.size()));
                originals.push_back(corners[k]);
                result.flattened.emplace_back(position(corners[k])[(facing / 2 + 1) % 3],
                                              position(corners[k])[(facing / 2 + 2) % 3]);
            }
            corners[k] = *copy;
            parents[root_of(parents, corners[k])] = root_of(parents, corners[0]);
        }
    }
    select_vertices(result.mesh, originals);

    std::map<uint32_t, size_t> chart_of_root;
    for (uint32_t vertex = 0; vertex < parents.size(); ++vertex) {
        const auto [entry, is_new] = chart_of_root.try_emplace(root_of(parents, vertex), charts.size());
        if (is_new) charts.emplace_back();
        charts[entry->second].bounds.add(dvec3(result.flattened[vertex], 0));
        result.charts.push_back(entry->second);
    }
    return result;
}

// False if they don't fit.
bool shelve(const std::vector<Chart*>& tallest_first, double density, int size) {
    ivec2 next(0);
    int shelf_top = 0;
    for (Chart* chart : tallest_first) {
        const ivec2 texels = chart->texels(density);
        if (next.x + texels.x > size) next = {0, shelf_top};
        chart->corner = next;
        next.x += texels.x;
        shelf_top = std::max(shelf_top, next.y + texels.y);
        if (std::max(next.x, shelf_top) > size) return false;
    }
    return true;
}

// Returns the texels per world unit.
double pack(std::vector<Chart>& charts, int size) {
    std::vector<Chart*> sorted;
    double longest = 1e-30;
    for (Chart& chart : charts) {
        sorted.push_back(&chart);
        longest = std::max(longest, largest(chart.bounds.extent()));
    }
    std::ranges::stable_sort(sorted, {}, [](const Chart* chart) { return -chart->bounds.extent().y; });
    double density = size / longest;
    while (!shelve(sorted, density, size))
        density *= 0.95;
    return density;
}

} // namespace

void lay_out_lightmap(Scene& scene) {
    std::vector<Chart> charts;
    std::vector<Unwrapped> meshes;
    for (Object& object : scene.objects)
        if (can_be_lightmapped(scene, object)) meshes.push_back(unwrap(scene.meshes[object.mesh], object, charts));
    if (charts.empty()) return;

    // Even the least of charts takes 3x3 texels. Those may fill half of the atlas.
    const auto most_charts = [](int size) { return area(ivec2(size)) / 18; };
    if (charts.size() > most_charts(largest_size))
        throw Error("a lightmap has room for {} separate patches of surface, and the scene has {}",
                    most_charts(largest_size), charts.size());
    for (scene.lightmap_size = least_size; charts.size() > most_charts(scene.lightmap_size);)
        scene.lightmap_size *= 2;

    const double density = pack(charts, scene.lightmap_size);
    for (Unwrapped& unwrapped : meshes) {
        for (size_t vertex = 0; vertex < unwrapped.charts.size(); ++vertex) {
            const Chart& chart = charts[unwrapped.charts[vertex]];
            const dvec2 from_middle = (unwrapped.flattened[vertex] - dvec2(chart.bounds.center())) * density;
            const dvec2 texel = dvec2(chart.corner) + dvec2(chart.texels(density)) / 2.0 + from_middle;
            unwrapped.mesh.lightmap_uvs.emplace_back(texel / double(scene.lightmap_size));
        }
        unwrapped.object->mesh = scene.add(std::move(unwrapped.mesh));
    }
}

} // namespace lamina
