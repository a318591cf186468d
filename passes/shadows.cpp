// Shadow maps (Williams 1978): depth as seen from a light, compared with each pixel's own distance from it. A sun gets
// cascades, a narrow spot light one map, and any other lamp one for each face of a cube. In a still, the environment
// casts shadows too, as many suns.
#include "shadows_cascades.hpp"
#include "shadows_patches.hpp"

#include <lamina/graph/pass.hpp>
#include <lamina/scene/polytope.hpp>
#include <lamina/scene/transform.hpp>

#include <numeric>

namespace lamina {
namespace {

constexpr double widest_spot = 1.1; // radians from the axis; beyond it, one map's middle would be too coarse
constexpr int border_texels = 4;    // so that the filter stays inside a lamp's map
constexpr int least_patches = 128;  // a still of few frames takes more in each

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

// Another order of a still's frames for each `turn`, in which those that follow each other are far apart.
size_t scrambled(Sample sample, int turn) {
    auto stride = static_cast<int64_t>(0.618 * sample.count);
    while (std::gcd(stride, sample.count) != 1)
        ++stride;
    return static_cast<size_t>((sample.index + turn) * stride % sample.count);
}

struct Shadows : Pass {
    Param<int> cascades{this, "cascades", 4, {1, 4, 8}, "Maps per sun, finer near the eye"};
    Param<int> size{this, "size", 2048, {256, 4096, 8192}, "Texels along the side of a sun's map"};
    Param<int> lamp_size{this, "lamp_size", 1024, {128, 2048, 8192}, "The same for point and spot lights"};
    Choice filter{this, "filter", {"soft", "bilinear"}, "A box of 3x3 texels, or of one"};
    Param<float> normal_bias{this, "normal_bias", 1, {0, 4}, "How many texels a point is lifted off its surface"};
    Override first{this, "first", {0.1f, 50}, "The camera depth at which the finest cascade ends"};
    Override reach{this, "reach", {1, 1000}, "The same for the last, beyond which suns cast no shadows"};
    Param<int> directions{this, "directions", 4, {0, 16, 16}, "Of the environment, in each frame of --samples"};
    Param<int> environment_size{this, "environment_size", 1024, {256, 4096, 8192}, "The side of their maps"};

    std::vector<Patch> patches; // of the panorama `patched`
    std::shared_ptr<const Panorama> patched;
    int patches_made = 0;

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

    // Draws the cascades of each sun, and returns the hook that reads them. Its uniforms start with `prefix`.
    Step& draw_suns(Graph& graph, const Bounds& bounds, const std::vector<Sun>& suns, int side,
                    const std::string& prefix, HookPoint point, const std::string& file) const {
        dvec2 ends = cascade_ends(graph.frame, cascades);
        reach.apply_to(ends.y);
        if (reach.is_set()) ends.x = std::min(ends.x, ends.y / std::pow(2, cascades - 1));
        first.apply_to(ends.x);
        std::vector<View> views;
        std::vector<mat3> light_from_world;
        std::vector<vec4> scales;
        std::vector<vec4> offsets;
        for (const Sun& sun : suns) {
            for (const Cascade& cascade : fit_cascades(graph.frame, bounds, sun, ends, cascades, side)) {
                views.push_back(cascade.view);
                scales.emplace_back(1.0 / cascade.window.extent(), cascade.window.extent().x / side);
                offsets.emplace_back(-cascade.window.low / cascade.window.extent(), cascade.start);
            }
            light_from_world.emplace_back(views.back().view_from_world);
        }
        draw(graph, views, prefix + "shadow_map", Format::Depth16);
        Step& hook = graph.hook(point, file);
        if (reach.is_set()) hook.define("SHADOWS_END");
        return hook.reads(prefix + "shadow_map")
            .define("CASCADES", cascades)
            .set(prefix + "light_from_world", light_from_world)
            .set(prefix + "cascade_scales", scales)
            .set(prefix + "cascade_offsets", offsets);
    }

    void record_suns(Graph& graph, const Bounds& bounds) const {
        std::vector<Sun> suns = graph.frame.suns;
        std::erase_if(suns, [](const Sun& sun) { return !sun.casts_shadows; }); // those that do come first
        if (suns.empty()) return;
        draw_suns(graph, bounds, suns, size, "", HookPoint::light, "shadows_suns.glsl")
            .define("SHADOWED_SUNS", count_of(suns));
    }

    // Each frame of a still takes a few of the environment's patches, from all over the sphere, as its suns.
    void record_environment(Graph& graph, const Bounds& bounds) {
        const Frame& frame = graph.frame;
        const int frames = frame.sample.count;
        if (frames == 1 || directions == 0) return;
        const int per_frame = std::max(directions.get(), std::min(least_patches / frames, 16));
        // With `environment` off, the panorama's mean is all around.
        const auto panorama = graph.shape_of("environment_diffuse") ? frame.panorama : nullptr;
        if (panorama != patched || count_of(patches) != per_frame * frames) {
            patches = patches_of(panorama.get(), area({per_frame, frames}));
            patched = panorama;
            ++patches_made;
        }
        const vec3 scale = panorama ? frame.environment_scale * frame.base_exposure : frame.environment();
        const float unit = panorama ? panorama->unit() : 1;
        graph
            .custom([this, unit](StepContext& context) {
                context.texture("patch_sums").upload(sums_in_cones(patches, unit).pixels);
            })
            .writes("patch_sums", Format::RGBA32F, Size::of({cone_map_width, cone_map_width / 2}))
            .set("patches_made", patches_made)
            .kept()
            .label("patch_sums");

        std::vector<Sun> suns;
        std::vector<vec4> ways;
        std::vector<vec4> lights;
        for (int i = 0; i < per_frame; ++i) {
            const Patch& patch = patches[area({i, frames}) + scrambled(frame.sample, i)];
            const auto weight = static_cast<float>(frames);
            suns.push_back({patch.direction, vec3(1), true});
            ways.emplace_back(patch.direction, patch.solid_angle * weight);
            lights.emplace_back(patch.illuminance * scale * weight, largest(patch.illuminance) / unit * weight);
        }
        draw_suns(graph, bounds, suns, environment_size, "patch_", HookPoint::ambient, "shadows_environment.glsl")
            .reads("patch_sums")
            .define("ENVIRONMENT_HAS_SHADOWS")
            .define("PATCHES", per_frame)
            .set("patch_directions", ways)
            .set("patch_lights", lights);
    }

    void record_lamps(Graph& graph, const Bounds& bounds) const {
        const Frame& frame = graph.frame;
        std::vector<View> views;
        std::vector<mat3> lamp_from_world;
        std::vector<vec4> lenses;
        for (size_t index = 0; index < static_cast<size_t>(frame.shadowed_lamps); ++index) {
            const Lamp& lamp = frame.lamps[index];
            const Sphere lit = frame.lamp_bounds[index];
            const double cone = lamp.cone_axis == vec3(0) ? pi : std::acos(-lamp.cone_offset / length(lamp.cone_axis));
            const int faces = cone < widest_spot ? 1 : 6;
            const double slope =
                (faces == 1 ? std::tan(std::max(cone, 1e-3)) : 1) * (1 + 2.0 * border_texels / lamp_size);
            const double near_plane = 1e-4 * lit.radius;
            lenses.emplace_back(slope, near_plane, views.size(), faces);
            for (int face = 0; face < faces; ++face) {
                const dmat3 axes = faces == 1 ? looking_along(-lamp.cone_axis) : cube_face(face);
                View& view = views.emplace_back("", ivec2(lamp_size), dmat4(transpose(axes)) * place(-lamp.position),
                                                perspective(glm::degrees(2 * std::atan(slope)), 1, near_plane, 0));
                view.casts_shadows = true;
                trim_to_receivers(view, frame, Bounds{lit.center, lit.center}.grown(lit.radius).within(bounds));
                view.planes.push_back(vec4(0, 0, 0, 2 * lit.radius) - view.depth_plane());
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
        const float moved = std::isinf(graph.vertex_reach()) ? scene_size / 8 : graph.vertex_reach();
        const Bounds bounds = graph.frame.bounds.grown(moved + 1e-4 * scene_size);
        record_suns(graph, bounds);
        record_lamps(graph, bounds);
        record_environment(graph, bounds);
    }
};
LAMINA_PASS(Shadows, "shadows", Stage::shadows, "Shadow maps: cascades for suns, and maps for the lamps that ask");

} // namespace
} // namespace lamina
