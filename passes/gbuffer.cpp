// Draws each pixel's surface into a few packed targets, for lighting later. shaders/common/gbuffer.glsl has the layout.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct GBuffer : Pass {
    void record(Graph& graph) override {
        const Features& scene = graph.frame.features;
        const View& camera = graph.frame.camera;
        std::vector<std::pair<std::string, Format>> targets{{"gbuffer_albedo", Format::RGBA8},
                                                            {"gbuffer_normal", Format::RGBA8}};
        if (scene.phong || scene.occlusion || graph.hooks_define("SURFACE_SPECULAR"))
            targets.emplace_back("gbuffer_specular", Format::RGBA8);
        if (scene.emission || graph.hooks_define("SURFACE_EMISSION"))
            targets.emplace_back("gbuffer_emission", Format::RGBA16F);
        if (scene.reflectance) targets.emplace_back("gbuffer_dielectric", Format::RGBA8);

        Step& plain = graph.meshes(camera, "gbuffer.frag").draws(Drawn::plain).with_depth();
        for (const auto& [name, format] : targets)
            plain.writes(name, format);
        plain.layout.clears = false; // `depth` says which pixels were drawn

        // These are lit forward later. Screen-space passes still need their depth, holes included, and their normals.
        if (graph.has_special_surfaces()) {
            graph.meshes(camera).draws(Drawn::special).with_depth().label("special depth");
            Step& special = graph.meshes(camera, "gbuffer.frag").draws(Drawn::special).label("special surfaces");
            special.tests_depth(gl::DepthTest::equal);
            for (const auto& target : targets)
                special.updates(target.first);
        }

        // For other passes. Like any step, these run only when something reads them.
        for (const char* resource : {"normal", "albedo", "material"}) {
            graph.fullscreen("gbuffer_unpack.frag")
                .reads("depth", "gbuffer_albedo", "gbuffer_normal")
                .reads_optional("gbuffer_specular")
                .writes(resource, resource == std::string("material") ? Format::RGBA8 : Format::RGBA16F);
        }
        if (!camera.has_stencil) return;
        graph.clear("stencil", Format::R16F, vec4(0));
        for (const SurfaceKind kind :
             {SurfaceKind::solid, SurfaceKind::glossy, SurfaceKind::cut_out, SurfaceKind::skin})
            graph.fullscreen("gbuffer_stencil.frag")
                .only_on(kind)
                .updates("stencil")
                .set("kind", static_cast<float>(kind));
    }
};
LAMINA_PASS(GBuffer, "gbuffer", Stage::geometry, "Stores the surface at each pixel, for deferred lighting");

} // namespace
} // namespace lamina
