// Draws what is see-through over the lit picture. It is lit forward in either pipeline, since a G-buffer holds one
// surface per pixel.
//
// Blended materials are sorted per pixel, so their order never jumps. A first drawing lists the depth and alpha of each
// pixel's nearest fragments, and a second adds each fragment's light, less what those in front of it stop. Fragments
// past the list's end are averaged: Maule et al., "Hybrid Transparency", 2013.
//
// Glass, which is any material with transmission, shows a copy of the picture so far, bent and blurred. Its nearest
// surfaces are peeled off one by one (Everitt, "Interactive Order-Independent Transparency", 2001) and drawn from the
// back.
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr size_t max_list_bytes = size_t{512} << 20;

// Quads that face the eye are parallel, so sorting them whole is exact for any number of them, and cheaper.
bool only_particles_blend(const Scene& scene) {
    return std::ranges::all_of(scene.objects, [&](const Object& object) {
        return scene.materials[object.material].alpha_mode != AlphaMode::blend ||
               scene.meshes[object.mesh].topology == Topology::billboards;
    });
}

void blend_far_to_near(Graph& graph, Drawn drawn) {
    Step& step = graph.lit_scene(graph.frame.camera).updates("color").blend(gl::Blend::alpha);
    step.tests_depth(gl::DepthTest::greater_or_equal).draws(drawn).label("sorted");
}

bool has_glass(const Graph& graph, bool (*that)(const Material&)) {
    return std::ranges::any_of(graph.frame.scene.materials,
                               [&](const Material& m) { return m.transmits() && that(m); });
}

bool has_rough_glass(const Graph& graph) {
    return has_glass(graph, [](const Material& m) { return m.roughness > 0 || m.glossiness_map.image; });
}

void copy_picture(Graph& graph) {
    const ivec2 size = graph.frame.camera.size;
    const int levels = has_rough_glass(graph) ? gl::mip_count(size) : 1;
    graph.fullscreen("transparency_copy.frag")
        .reads("color")
        .writes("behind", {.format = Format::RGBA16F, .size = size, .levels = levels});
    if (levels > 1) graph.mips("behind");
}

// Gives a step what transparency_glass.glsl needs.
Step& looking_through(const Graph& graph, Step& step) {
    if (has_rough_glass(graph)) step.define("ROUGH_GLASS");
    step.reads("behind").reads_as("opaque_depth", "depth");
    return step.reads_optional("glass_backs").reads_optional("glass_back_depth");
}

std::string glass_depth(int layer) {
    return "glass_depth" + std::to_string(layer);
}

struct Transparency : Pass {
    Param<int> layers{this, "layers", 8, {2, 16, 64}, "Blended surfaces per pixel that are in exact order"};
    Param<int> glass_layers{
        this, "glass_layers", 2, {1, 4, 16}, "Surfaces with transmission that show behind each other"};

    void blend_by_pixel(Graph& graph, bool before_glass) const {
        if (!graph.frame.features.blending) return;
        const View& camera = graph.frame.camera;
        const auto fitting = static_cast<int>(std::min<size_t>(max_list_bytes / (4 * area(camera.size)), 64));
        const int count = std::min(layers.get(), fitting);
        const auto drawing = [&](Step& step) -> Step& {
            if (graph.frame.features.transmission)
                step.reads_as("glass_depth", glass_depth(0)).define("BEFORE_GLASS", before_glass ? 1 : 0);
            step.draws(Drawn::layered).tests_depth(gl::DepthTest::greater_or_equal);
            return step.define("LAYERS", count).blend(gl::Blend::add);
        };
        const auto empty = [count](StepContext& context) {
            for (int layer = 1; layer < count; ++layer) // a custom step starts with the first one cleared
                context.texture("layers").clear(vec4(0), {layer});
        };
        graph.custom(empty)
            .writes("layers", {Format::R32UI, camera.size, gl::TextureKind::array, count})
            .label("clear");
        drawing(graph.meshes(camera, "transparency_sort.frag")).writes("layer_sums", Format::RGBA16F).stores("layers");

        const bool glass = has_glass(graph, [](const Material& m) { return m.alpha_mode == AlphaMode::blend; });
        if (glass) copy_picture(graph);
        graph.fullscreen("transparency_veil.frag").reads("layer_sums").updates("color").blend(gl::Blend::premultiplied);
        Step& lit = graph.meshes(camera, "transparency_blend.frag").lit();
        drawing(glass ? looking_through(graph, lit) : lit).reads("layers", "layer_sums").updates("color");
    }

    void find_glass(Graph& graph) const {
        const View& camera = graph.frame.camera;
        for (int layer = 0; layer < glass_layers; ++layer) {
            Step& step = graph.meshes(camera, "transparency_peel.frag").draws(Drawn::transmissive);
            step.reads_as("opaque_depth", "depth").writes(glass_depth(layer), Format::Depth32F);
            if (layer > 0) step.reads_as("nearer_glass", glass_depth(layer - 1));
        }
        if (!has_glass(graph, [](const Material& m) { return m.has_volume(); })) return;
        Step& backs = graph.meshes(camera, "transparency_backs.frag").draws(Drawn::transmissive);
        backs.writes("glass_backs", Format::RGBA16F).writes("glass_back_depth", Format::Depth32F);
        backs.state.cull = gl::Cull::front;
    }

    void draw_glass(Graph& graph) const {
        for (int layer = glass_layers - 1; layer >= 0; --layer) {
            copy_picture(graph);
            Step& step = looking_through(graph, graph.meshes(graph.frame.camera, "transparency_glass.frag").lit());
            step.draws(Drawn::transmissive).updates("color").updates(glass_depth(layer));
            step.state.depth_test = gl::DepthTest::equal;
        }
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (frame.features.transmission) {
            find_glass(graph);
            blend_by_pixel(graph, false);
            draw_glass(graph);
            blend_by_pixel(graph, true);
            graph.meshes(frame.camera).draws(Drawn::transmissive).with_depth().label("glass depth");
        } else if (frame.features.blending && only_particles_blend(frame.scene)) {
            return blend_far_to_near(graph, Drawn::blended);
        } else {
            blend_by_pixel(graph, false);
        }
        // A material's own fragment shader knows nothing of the lists.
        if (frame.features.blending && !frame.scene.shader_sets.empty())
            blend_far_to_near(graph, Drawn::blended_special);
    }
};
LAMINA_PASS(Transparency, "transparency", Stage::after_lighting,
            "Blends see-through materials, and looks through glass");

} // namespace
} // namespace lamina
