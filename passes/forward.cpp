// Lights every fragment as it is drawn. With `depth_prepass` and `light_culling` this is Forward+.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Forward : Pass {
    void record(Graph& graph) override {
        graph.lit_scene(graph.frame.camera).updates("color").with_depth();
        graph.fullscreen("common/normal_from_depth.frag").reads("depth").writes("normal", Format::RGBA16F);
    }
};
LAMINA_PASS(Forward, "forward", Stage::lighting, "Lights each fragment as its mesh is drawn");

} // namespace
} // namespace lamina
