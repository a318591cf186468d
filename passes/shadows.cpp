// Shadow maps (Williams 1978): depth as seen from a light, compared with each pixel's own distance from it. A sun gets
// cascades, a narrow spot light one map, and any other lamp one for each face of a cube.
#include "shadows_cascades.hpp"

#include <lamina/graph/pass.hpp>
#include <lamina/scene/polytope.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina {
namespace {

constexpr double widest_spot = 1.1; // radians from the axis; beyond it, one map's middle would be too coarse
constexpr int border_texels = 4;    // so that the filter stays inside a lamp's map

// Columns right, up and back of a cube's face. shadows_lamps.glsl has the same rule.
dmat3 cube_face(int face) {
    const dmat3 axes(1);
    const double side = face % 2 == 0 ? 1 : -1;
    return {axes[(face / 2 + 1) % 3], -side * axes[(face / 2 + 2) % 3], -side * axes[face / 2]};
}

// Narrows a lamp's view to the texels that the camera can see a use for.
void trim_to_receivers(View& view, const Frame& frame, const Bounds& lit) {
    std::vector<dvec4> planes(view.planes.begin(), view.planes.end());
    planes.insert(planes.end(), frame.camera.planes.begin(), frame.camera.planes.end());
    Bounds texels;
    for (const dvec3 corner : lit.empty() ? std::vector<dvec3>() : corners_of(lit, planes)) {
        const dvec4 clip = dmat4(view.clip_from_world()) * dvec4(corner, 1);
        texels.add(dvec3((dvec2(clip) / clip.w * 0.5 + 0.5) * dvec2(view.size), 0));
    }
    texels = texels.grown(border_texels).within({dvec3(0), dvec3(view.size, 0)});
    if (texels.empty()) return view.see_nothing();
    view.area = ivec4(dvec2(texels.low), ceil(dvec2(texels.extent())));
}

struct Shadows : Pass {
    Param<int> cascades{this, "cascades", 4, {1, 4, 8}, "Maps per sun, finer near the eye"};
    Param<int> size{this, "size", 2048, {256, 4096, 8192}, "Texels along the side of a sun's map"};
    Param<int> lamp_size{this, "lamp_size", 1024, {128, 2048, 8192}, "The same for point and spot lights"};
    Choice filter{this, "filter", {"soft", "bilinear"}, "A box of 3x3 texels, or of one"};
    Param<float> normal_bias{this, "normal_bias", 1, {0, 4}, "How many texels a point is lifted off its surface"};

    // One layer of the array `resource` for each view.
    void draw(Graph& graph, std::vector<View> views, const std::string& resource, Format format) const {
        const gl::TextureShape shape{format, views.front().size, gl::TextureKind::array, count_of(views)};
        for (int layer = 0; View & view : views) {
            view.name = resource + std::to_string(layer);
            graph.add_view(view);
            Step& step = graph.meshes(view).writes(resource, shape).slice(layer++).label(view.name);
            step.state.slope_bias = filter == "soft" ? -1.5f : -0.75f;
        }
    }

    void record_suns(Graph& graph, const Bounds& bounds) const {
        std::vector<View> views;
        std::vector<mat3> light_from_world;
        std::vector<vec4> scales;
        std::vector<vec4> offsets;
        for (const Sun& sun : graph.frame.suns) {
            if (!sun.casts_shadows) break; // those that do come first
            for (const Cascade& cascade : fit_cascades(graph.frame, bounds, sun, cascades, size)) {
                views.push_back(cascade.view);
                scales.emplace_back(1.0 / cascade.window.extent(), cascade.window.extent().x / size);
                offsets.emplace_back(-cascade.window.low / cascade.window.extent(), cascade.start);
            }
            light_from_world.emplace_back(views.back().view_from_world);
        }
        if (views.empty()) return;
        draw(graph, views, "shadow_map", Format::Depth16);
        graph.hook(HookPoint::light, "shadows_suns.glsl")
            .reads("shadow_map")
            .define("SHADOWED_SUNS", count_of(light_from_world))
            .define("CASCADES", cascades)
            .set("light_from_world", light_from_world)
            .set("cascade_scales", scales)
            .set("cascade_offsets", offsets);
    }

    void record_lamps(Graph& graph, const Bounds& bounds) const {
        const Frame& frame = graph.frame;
        std::vector<View> views;
        std::vector<mat3> lamp_from_world;
        std::vector<vec4> lenses;
        for (size_t index = 0; index < static_cast<size_t>(frame.shadowed_lamps); ++index) {
            const Lamp& lamp = frame.lamps[index];
            const Sphere reach = frame.lamp_bounds[index];
            const double cone = lamp.cone_axis == vec3(0) ? pi : std::acos(-lamp.cone_offset / length(lamp.cone_axis));
            const int faces = cone < widest_spot ? 1 : 6;
            const double slope =
                (faces == 1 ? std::tan(std::max(cone, 1e-3)) : 1) * (1 + 2.0 * border_texels / lamp_size);
            const double near_plane = 1e-4 * reach.radius;
            lenses.emplace_back(slope, near_plane, views.size(), faces);
            for (int face = 0; face < faces; ++face) {
                const dmat3 axes = faces == 1 ? looking_along(-lamp.cone_axis) : cube_face(face);
                View& view = views.emplace_back("", ivec2(lamp_size), dmat4(transpose(axes)) * place(-lamp.position),
                                                perspective(glm::degrees(2 * std::atan(slope)), 1, near_plane, 0));
                view.casts_shadows = true;
                trim_to_receivers(view, frame, Bounds{reach.center, reach.center}.grown(reach.radius).within(bounds));
                view.planes.push_back(vec4(0, 0, 0, 2 * reach.radius) - view.depth_plane());
            }
            lamp_from_world.emplace_back(views.back().view_from_world);
        }
        if (views.empty()) return;
        draw(graph, views, "lamp_shadow_map", Format::Depth32F);
        graph.hook(HookPoint::light, "shadows_lamps.glsl")
            .reads("lamp_shadow_map")
            .set("lamp_from_world", lamp_from_world)
            .set("lamp_lenses", lenses);
    }

    void record(Graph& graph) override {
        const float scene_size = graph.frame.scene_size();
        const float reach = std::isinf(graph.vertex_reach()) ? scene_size / 8 : graph.vertex_reach();
        const Bounds bounds = graph.frame.bounds.grown(reach + 1e-4 * scene_size);
        record_suns(graph, bounds);
        record_lamps(graph, bounds);
    }
};
LAMINA_PASS(Shadows, "shadows", Stage::shadows, "Shadow maps: cascades for suns, and maps for the lamps that ask");

} // namespace
} // namespace lamina
