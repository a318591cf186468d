// Lights the G-buffer in one pass over the screen, however many triangles there were.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Deferred : Pass {
    void record(Graph& graph) override {
        graph.fullscreen("deferred.frag")
            .lit()
            .reads("gbuffer_albedo", "gbuffer_normal")
            .reads_optional("gbuffer_specular")
            .reads_optional("gbuffer_emission")
            .reads_optional("gbuffer_dielectric")
            .tests_depth(gl::DepthTest::less) // skips the background
            .updates("color");
        graph.light_special_surfaces();
    }
};
LAMINA_PASS(Deferred, "deferred", Stage::lighting, "Lights each pixel of the G-buffer");

} // namespace
} // namespace lamina
