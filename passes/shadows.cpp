// Cascaded shadow maps for every sun: the camera's frustum is cut into slices, and each gets a depth map from the
// light. A map's size depends on distances only and it moves in whole texels, so shadows hold still as the camera
// moves.
#include <lamina/graph/pass.hpp>
#include <lamina/scene/polytope.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr double margin_texels = 6; // for the filter, the normal bias and the snapping

// Rounds to steps of a factor of sqrt(2), so that a length stays the same over many frames.
double stepped(double length) {
    return std::exp2(std::ceil(2 * std::log2(length)) / 2);
}

// The camera depths at which cascades start, and the last one ends. Each reaches a fixed factor farther.
std::vector<double> splits_for(const Frame& frame, int cascades) {
    const Bounds& scene = frame.bounds;
    const double farthest = stepped(length(max(abs(scene.low), abs(scene.high))));
    const double to_scene = length(clamp(dvec3(0), scene.low, scene.high));
    const double thinnest = -largest(-scene.extent()); // of a vast flat scene, the height of what stands on it
    const double nearest = std::max(std::clamp(thinnest / 4, farthest / 2000, farthest / 40), stepped(to_scene) / 2);
    std::vector<double> splits{0};
    for (int cascade = 1; cascade <= cascades; ++cascade)
        splits.push_back(farthest * std::pow(nearest / farthest, double(cascades - cascade) / cascades));
    return splits;
}

// The smallest sphere around the frustum between two depths, as its centre's depth and its radius.
dvec2 sphere_around(const View& camera, dvec2 depths) {
    const dvec2 corners(length(camera.half_size_at(float(depths.x))), length(camera.half_size_at(float(depths.y))));
    const double thickness = depths.y - depths.x;
    const double from_back = std::max(thickness / 2 - (square(corners.y) - square(corners.x)) / (2 * thickness), 0.0);
    return {depths.y - from_back, std::hypot(from_back, corners.y)};
}

// One sun's view of the frame.
struct LightView {
    const Frame& frame;
    Bounds bounds; // the scene's, with room for moved vertices
    dmat3 light_from_world;
    int size;

    Bounds scene() const { return bounds.transformed(dmat4(light_from_world)); }

    // The width that a map needs for these camera depths: their sphere's, or the scene's if that is less.
    double width_for(dvec2 depths) const {
        return std::min(2 * sphere_around(frame.camera, depths).y, std::max(scene().extent().x, scene().extent().y));
    }

    // The box in light space that the map covers.
    Bounds window_for(dvec2 depths) const {
        const dvec2 sphere = sphere_around(frame.camera, depths);
        const dvec3 center = light_from_world * dvec3(frame.camera.depth_plane()) * sphere.x;
        const double width = width_for(depths);
        const double texel = width / std::max(size - 2 * margin_texels, 1.0);
        const dvec2 wanted = max(min(dvec2(center) - width / 2.0, dvec2(scene().high) - width), dvec2(scene().low));
        const dvec2 anchor = light_from_world * bounds.center(); // a point that stays put in the scene
        const dvec2 low = anchor + (floor((wanted - anchor) / texel) - margin_texels + 1.0) * texel;
        // Only receivers need a depth of their own. Casters nearer to the sun are flattened onto the near plane.
        const double half_depth = std::min(sphere.y, bounds.diagonal()) * 1.05;
        const double middle = sphere.y < bounds.diagonal() ? center.z : scene().center().z;
        return {{low, middle - half_depth}, {low + texel * double(size), middle + half_depth}};
    }

    // The box in light space around the part of the scene that the camera sees at these depths.
    Bounds receivers_at(dvec2 depths) const {
        std::vector<dvec4> planes(frame.camera.planes.begin(), frame.camera.planes.end());
        const dvec4 depth_plane = frame.camera.depth_plane();
        planes.push_back(depth_plane - dvec4(0, 0, 0, depths.x));
        planes.push_back(dvec4(0, 0, 0, depths.y) - depth_plane);
        Bounds receivers;
        for (const dvec3 corner : corners_of(bounds, planes))
            receivers.add(light_from_world * corner);
        return receivers;
    }
};

// What the lighting shaders need to find their way in the maps.
struct Lookup {
    std::vector<mat3> light_from_world;
    std::vector<vec4> scales;
    std::vector<vec4> offsets;
};

struct Shadows : Pass {
    Param<int> cascades{this, "cascades", 4, {1, 4, 8}, "Maps per sun, finer near the eye"};
    Param<int> size{this, "size", 2048, {256, 4096, 8192}, "Texels along the side of a map"};
    Choice filter{this, "filter", {"soft", "bilinear"}, "A box of 3x3 texels, or of one"};
    Param<float> normal_bias{this, "normal_bias", 1, {0, 4}, "How many texels a point is lifted off its surface"};

    void draw_cascade(Graph& graph, const LightView& light, dvec2 depths, Lookup& lookup) const {
        const Bounds window = light.window_for(depths);
        const dvec3 scale = 1.0 / window.extent();
        const double texel = window.extent().x / size;
        const int layer = count_of(lookup.scales);
        lookup.scales.emplace_back(scale, texel);
        lookup.offsets.emplace_back(-window.low * scale, depths.x);

        // Only what lies between the sun and something that the camera sees is drawn.
        const Bounds seen = light.receivers_at(depths).grown(margin_texels * texel).within(window);
        const Bounds used = seen.empty() ? Bounds{window.low, window.low} : seen;
        View view("cascade" + std::to_string(layer), ivec2(size), dmat4(light.light_from_world), orthographic(window));
        const dmat3 axes = transpose(light.light_from_world);
        view.planes = {{axes[0], -used.low.x},
                       {-axes[0], used.high.x},
                       {axes[1], -used.low.y},
                       {-axes[1], used.high.y},
                       {axes[2], -used.low.z}};
        if (seen.empty()) view.planes = {{0, 0, 0, -1}};
        view.area = ivec4(dvec2(used.low - window.low) / texel, ceil(dvec2(used.extent()) / texel));
        view.casts_shadows = true;
        graph.add_view(view);

        const int layers = cascades * count_of(graph.frame.suns);
        Step& step = graph.meshes(view).label(view.name).slice(layer);
        step.writes("shadow_map", {Format::Depth16, view.size, gl::TextureKind::array, layers});
        step.state.slope_bias = filter == "soft" ? -1.5f : -0.75f;
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (frame.suns.empty()) return;
        const Bounds bounds = frame.bounds.grown(graph.vertex_reach() + 1e-4 * frame.scene_size());
        Lookup lookup;
        for (const Sun& sun : frame.suns) {
            const LightView light{frame, bounds, transpose(looking_along(-sun.to_light)), size};
            lookup.light_from_world.emplace_back(light.light_from_world);
            std::vector<double> splits = splits_for(frame, cascades);
            // A cascade that is hardly finer than the next gives its slice to that one, and stays empty.
            for (size_t i = 1; i + 1 < splits.size(); ++i)
                if (light.width_for({splits[i - 1], splits[i]}) > 0.7 * light.width_for({splits[i - 1], splits[i + 1]}))
                    splits[i] = splits[i - 1] + 1e-9 * splits.back();
            for (size_t i = 0; i + 1 < splits.size(); ++i)
                draw_cascade(graph, light, {splits[i], splits[i + 1]}, lookup);
        }
        graph.hook(HookPoint::light, "shadows.glsl")
            .reads("shadow_map")
            .define("CASCADES", cascades)
            .set("light_from_world", lookup.light_from_world)
            .set("cascade_scales", lookup.scales)
            .set("cascade_offsets", lookup.offsets);
    }
};
LAMINA_PASS(Shadows, "shadows", Stage::shadows, "Cascaded shadow maps for directional lights");

} // namespace
} // namespace lamina
