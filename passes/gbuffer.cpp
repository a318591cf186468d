// Draws each pixel's surface into a few packed targets, for lighting later. shaders/common/gbuffer.glsl has the layout.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct GBuffer : Pass {
    void record(Graph& graph) override {
        const Features& scene = graph.frame.features;
        Step& step = graph.meshes(graph.frame.camera, "gbuffer.frag").with_depth();
        step.writes("gbuffer_albedo", Format::RGBA8).writes("gbuffer_normal", Format::RGBA8);
        if (scene.phong || scene.occlusion) step.writes("gbuffer_specular", Format::RGBA8);
        if (scene.emission) step.writes("gbuffer_emission", Format::RGBA16F);
        step.layout.clears = false; // `depth` says which pixels were drawn

        // For other passes. Like any step, these run only when something reads them.
        for (const char* resource : {"normal", "albedo", "material"}) {
            graph.fullscreen("gbuffer_unpack.frag")
                .reads("depth", "gbuffer_albedo", "gbuffer_normal")
                .reads_optional("gbuffer_specular")
                .writes(resource, resource == std::string("material") ? Format::RGBA8 : Format::RGBA16F);
        }
    }
};
LAMINA_PASS(GBuffer, "gbuffer", Stage::geometry, "Stores the surface at each pixel, for deferred lighting");

} // namespace
} // namespace lamina
