// Gives every view a list of what it sees, nearest first, so that the depth test spares most of the shading behind.
// Clusters outside the frustum are always left out. With occlusion culling, so are the clusters and the
// triangles that lie behind others, face away, or fall between the pixels.
#include <lamina/gl/driver.hpp>
#include <lamina/graph/pass.hpp>
#include <lamina/scene/occlusion_buffer.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Smaller triangles hide little, so they are only tested, and by their bounds.
constexpr double least_pixels_per_occluder = 100;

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

    bool reaches_below(vec4 plane) const { return height_above(plane) < half_thickness(plane); }

    bool is_outside(const std::vector<vec4>& planes, float margin) const {
        return std::ranges::any_of(planes,
                                   [&](vec4 plane) { return height_above(plane) + half_thickness(plane) < -margin; });
    }
};

// Billboards keep their shape under any transform, so their bounds don't follow an uneven scale.
float margin_of(const Frame& frame, const Object& object, const Cluster& cluster) {
    const double scale = frame.scene.meshes[object.mesh].has_billboards() ? length(object.world_from_object[1]) : 0;
    return frame.scene.materials[object.material].reach() +
           3 * static_cast<float>(scale) * largest(cluster.half_extent);
}

struct Candidate {
    Draw draw;
    float near_end; // depths of its box
    float far_end;
};

std::vector<Candidate> clusters_in_frustum(const Frame& frame, const View& view, float margin) {
    std::vector<vec4> planes = view.planes;
    for (vec4& plane : planes)
        plane /= std::max(length(vec3(plane)), 1e-20f);
    const vec4 depth_plane = view.depth_plane();

    const std::vector<MeshClusters::Level> levels = frame.levels_in(view);
    std::vector<Candidate> inside;
    for (uint32_t index = 0; index < frame.scene.objects.size(); ++index) {
        const Object& object = frame.scene.objects[index];
        const MeshClusters& clusters = frame.clusters[object.mesh];
        const mat4 world_from_object = frame.world_from(object);
        if (clusters.parts.size() > 1 && Box(clusters.whole, world_from_object)
                                             .is_outside(planes, margin + margin_of(frame, object, clusters.whole)))
            continue;
        for (uint32_t part = levels[index].first; part < levels[index].end; ++part) {
            const Box box(clusters.parts[part], world_from_object);
            if (box.is_outside(planes, margin + margin_of(frame, object, clusters.parts[part]))) continue;
            const float depth = box.height_above(depth_plane);
            const float half = box.half_thickness(depth_plane);
            inside.push_back({{index, part}, depth - half, depth + half});
        }
    }
    return inside;
}

// Draws a view's clusters on the CPU, to find the triangles that the driver need not see.
class TriangleFilter {
public:
    TriangleFilter(const Frame& frame, const View& view)
        : frame_(frame), view_(view), buffer_(view.area, view.casts_shadows), mirrored_(view.is_mirrored()) {
        const vec2 half = vec2(view.size) / 2.f;
        pixel_from_world_ =
            mat4({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, 1, 0}, {half, 0, 1}) * view.clip_from_world();
    }

    Triangles visible_in(const Draw& draw) {
        const Object& object = frame_.scene.objects[draw.object];
        const Cluster& cluster = frame_.clusters[object.mesh].parts[draw.cluster];
        const Mesh& mesh = frame_.scene.meshes[object.mesh];
        if (mesh.topology != Topology::triangles || margin_of(frame_, object, cluster) > 0)
            return draw.triangles; // it has none, or they are made on the GPU
        const mat4 world_from_object = frame_.world_from(object);
        const mat4 pixel_from_object = pixel_from_world_ * world_from_object;
        const Bounds on_screen = screen_bounds(cluster, pixel_from_object);
        if (!buffer_.may_show(on_screen.low, on_screen.high)) return {};
        const double pixels_per_triangle = on_screen.extent().x * on_screen.extent().y / (cluster.index_count / 3.0);
        const bool are_small = pixels_per_triangle < least_pixels_per_occluder;

        vertices_.clear();
        for (const vec3 position : std::span(mesh.positions).subspan(cluster.first_vertex, cluster.vertex_count))
            vertices_.emplace_back(pixel_from_object * vec4(position, 1));

        const Material& material = frame_.scene.materials[object.material];
        const bool is_cut = view_.clip_plane && Box(cluster, world_from_object).reaches_below(*view_.clip_plane);
        const bool hides = material.hides_what_is_behind() && !is_cut;
        const bool backs_are_hidden = cluster.is_of_solid && hides && view_.is_parallel(); // a lamp may be inside
        const bool both_sides = view_.casts_shadows ? !backs_are_hidden : material.double_sided;
        const bool clockwise = (determinant(mat3(world_from_object)) < 0) != mirrored_;
        Triangles visible;
        for (size_t triangle = 0; triangle < cluster.index_count / 3; ++triangle) {
            const uint32_t* corners = &mesh.indices[cluster.first_index + 3 * triangle];
            const OcclusionBuffer::Vertex& a = vertices_[corners[0] - cluster.first_vertex];
            const OcclusionBuffer::Vertex& b = vertices_[corners[1] - cluster.first_vertex];
            const OcclusionBuffer::Vertex& c = vertices_[corners[2] - cluster.first_vertex];
            const vec3 low = min(min(a.low, b.low), c.low);
            const vec3 high = max(max(a.high, b.high), c.high);
            if (are_small && !buffer_.may_show(low, high)) continue;
            const double turn = winding(a, b, c);
            if (both_sides || (turn < 0) == clockwise)
                visible[triangle] = are_small || buffer_.add(a, b, c, hides);
            else // the driver snaps vertices to 1/256 of a pixel, which may turn a sliver round
                visible[triangle] =
                    std::abs(turn / a.point.w / b.point.w / c.point.w) < (high.x - low.x + high.y - low.y) / 128;
        }
        return visible;
    }

private:
    static Bounds screen_bounds(const Cluster& cluster, const mat4& pixel_from_object) {
        const Bounds box{cluster.center - cluster.half_extent, cluster.center + cluster.half_extent};
        Bounds on_screen;
        for (int index = 0; index < 8; ++index) {
            const OcclusionBuffer::Vertex corner(pixel_from_object * vec4(box.corner(index), 1));
            on_screen.add(Bounds{corner.low, corner.high});
        }
        return on_screen;
    }

    const Frame& frame_;
    const View& view_;
    OcclusionBuffer buffer_;
    bool mirrored_;
    mat4 pixel_from_world_{1};
    std::vector<OcclusionBuffer::Vertex> vertices_;
};

DrawList cull(const Frame& frame, const View& view, float margin, bool by_occlusion) {
    std::vector<Candidate> candidates = clusters_in_frustum(frame, view, margin);
    if (by_occlusion) {
        // By the near end, long walls come early and hide what is behind them.
        std::ranges::stable_sort(candidates, {}, &Candidate::near_end);
        TriangleFilter filter(frame, view);
        for (Candidate& candidate : candidates)
            candidate.draw.triangles = filter.visible_in(candidate.draw);
        std::erase_if(candidates, [](const Candidate& candidate) { return candidate.draw.triangles.none(); });
    }
    // By the far end, they are shaded after what stands in front of them.
    std::ranges::stable_sort(candidates, {}, &Candidate::far_end);
    DrawList draws(candidates.size());
    std::ranges::transform(candidates, draws.begin(), &Candidate::draw);
    return draws;
}

struct Culling : Pass {
    Choice occlusion{this,
                     "occlusion",
                     {"auto", "on", "off"},
                     "Drops hidden triangles on the CPU; auto does so on software drivers"};

    void record(Graph& graph) override {
        graph.for_each_view([this, &graph](const View& view) {
            const float margin = graph.vertex_reach();
            // The filter knows neither what a hook does to triangles, nor samples other than pixels' centres.
            const bool filters = !graph.changes_geometry() && view.samples == 1 &&
                                 (occlusion == "auto" ? gl::driver().tuning.occlusion_on_cpu : occlusion == "on");
            const auto run = [&frame = graph.frame, view, margin, filters](StepContext& context) {
                context.draw_list(view.own("draws")) = cull(frame, view, margin, filters);
            };
            graph.cpu(run).writes_draw_list(view.own("draws")).label(view.name);
        });
    }
};
LAMINA_PASS(Culling, "culling", Stage::culling, "Leaves out what each view cannot see, and sorts the rest near to far");

} // namespace
} // namespace lamina
