// Draws depth alone, so that forward shading runs once per pixel and screen-space passes can come before it.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct DepthPrepass : Pass {
    void record(Graph& graph) override {
        graph.meshes(graph.frame.camera).with_depth();
        graph.fullscreen("common/normal_from_depth.frag").reads("depth").writes("normal", Format::RGBA16F);
    }
};
LAMINA_PASS(DepthPrepass, "depth_prepass", Stage::geometry, "Depth alone, so that forward shades each pixel once");

} // namespace
} // namespace lamina
