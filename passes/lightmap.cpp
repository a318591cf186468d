// Bakes the diffuse light of all lights that stand still into a texture, with one bounce and with each point's view of
// the environment. Highlights and moving lights stay live.
#include "lightmap_atlas.hpp"
#include "lightmap_bake.hpp"
#include "lightmap_rays.hpp"

#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

// Tells apart the scenes that would bake differently.
size_t fingerprint(const Scene& scene, int samples) {
    std::string bytes;
    const auto add = [&](const auto&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    add(samples, scene.mean_environment());
    for (const Object& object : scene.objects) {
        if (object.mount) continue;
        const Material& material = scene.materials[object.material];
        add(object.world_from_object, bounds_of(scene.meshes[object.mesh]), mean_color(scene, material),
            material.emission, material.transmission, material.metallic);
    }
    for (const Light& light : scene.lights)
        if (!light.moves())
            add(light.color * light.intensity, light.position, light.direction, light.range, light.outer_cone,
                light.casts_shadows());
    return std::hash<std::string>{}(bytes);
}

struct Lightmap : Pass, Preparing {
    Param<float> bounce{this, "bounce", 1, {0, 3, 100}, "Scales the light that has bounced"};
    Param<int> samples{this, "samples", 16, {4, 128, 4096}, "Rays a texel for the bounce; a change bakes anew"};

    BakedLight baked; // outlasts the plan, so that switching a pass doesn't bake again
    size_t baked_for = 0;

    void prepare(Scene& scene) const override {
        if (scene.lightmap_size == 0) lay_out_lightmap(scene);
    }

    void fill(StepContext& context, const Frame& frame, float exposure) {
        if (const size_t wanted = fingerprint(frame.scene, samples); wanted != baked_for) {
            baked = bake_lightmap(frame, samples);
            baked_for = wanted;
        }
        constexpr float largest_half = 65000;
        std::vector<vec4> texels(baked.direct.size());
        for (const auto& [name, direct] : {std::pair("lightmap", 1.f), {"lightmap_bounce", 0.f}}) {
            for (size_t i = 0; i < texels.size(); ++i) {
                const vec3 light = direct * baked.direct[i] + bounce.get() * vec3(baked.bounced[i]);
                texels[i] = {min(light * (exposure / baked.base_exposure), largest_half), baked.bounced[i].a};
            }
            context.texture(name).upload(texels);
        }
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (frame.scene.lightmap_size == 0) return;
        const float exposure = std::exp2(8 * std::round(std::log2(frame.base_exposure) / 8)); // near enough, and steady
        graph.custom([this, &frame, exposure](StepContext& context) { fill(context, frame, exposure); })
            .writes("lightmap", Format::RGBA16F, Size::of(ivec2(frame.scene.lightmap_size)))
            .writes("lightmap_bounce", Format::RGBA16F, Size::of(ivec2(frame.scene.lightmap_size)))
            .set("exposure", exposure)
            .kept();
        graph.hook(HookPoint::surface, "lightmap_surface.glsl", "MESH_LIGHTMAP")
            .reads("lightmap", "lightmap_bounce")
            .set("lightmap_scale", frame.base_exposure / exposure);
        graph.hook(HookPoint::light, "lightmap_light.glsl");
    }
};
LAMINA_PASS(Lightmap, "lightmap", Stage::surfaces, "Bakes still lights and one bounce into a texture");

} // namespace
} // namespace lamina
