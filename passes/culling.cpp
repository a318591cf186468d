// Gives every view a list of the clusters inside it, nearest first, so that the depth test spares most of the shading
// behind them.
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

// A cluster's box in world space.
struct Box {
    vec3 center;
    mat3 half_axes;

    Box(const Cluster& cluster, const mat4& world_from_object)
        : center(world_from_object * vec4(cluster.center, 1)), half_axes(world_from_object) {
        for (int axis = 0; axis < 3; ++axis)
            half_axes[axis] *= cluster.half_extent[axis];
    }

    float height_above(vec4 plane) const { return dot(plane, vec4(center, 1)); }
    float half_thickness(vec4 plane) const { return dot(abs(vec3(plane) * half_axes), vec3(1)); }

    bool is_outside(const std::vector<vec4>& planes) const {
        return std::ranges::any_of(planes, [&](vec4 plane) { return height_above(plane) + half_thickness(plane) < 0; });
    }
};

DrawList visible_clusters(const Frame& frame, const View& view, float margin) {
    std::vector<vec4> planes = view.planes;
    for (vec4& plane : planes)
        plane.w += margin * length(vec3(plane));
    const vec4 depth_plane = view.depth_plane();

    std::vector<std::pair<float, Draw>> visible;
    for (uint32_t index = 0; index < frame.scene.objects.size(); ++index) {
        const Object& object = frame.scene.objects[index];
        const MeshClusters& clusters = frame.clusters[object.mesh];
        const mat4 world_from_object = frame.world_from(object);
        if (clusters.parts.size() > 1 && Box(clusters.whole, world_from_object).is_outside(planes)) continue;
        for (uint32_t part = 0; part < clusters.parts.size(); ++part) {
            const Box box(clusters.parts[part], world_from_object);
            if (!box.is_outside(planes)) visible.emplace_back(box.height_above(depth_plane), Draw{index, part});
        }
    }
    std::ranges::stable_sort(visible, {}, &std::pair<float, Draw>::first);
    DrawList draws(visible.size());
    std::ranges::transform(visible, draws.begin(), &std::pair<float, Draw>::second);
    return draws;
}

struct Culling : Pass {
    void record(Graph& graph) override {
        graph.for_each_view([&graph](const View& view) {
            const std::string list = view.own("draws");
            const auto cull = [&frame = graph.frame, view, list, margin = graph.vertex_reach()](StepContext& context) {
                context.draw_list(list) = visible_clusters(frame, view, margin);
            };
            graph.cpu(cull).writes_draw_list(list).label(view.name);
        });
    }
};
LAMINA_PASS(Culling, "culling", Stage::culling, "Leaves out what each view cannot see, and sorts the rest near to far");

} // namespace
} // namespace lamina
