// Tints each pixel by the cascade of the first sun that shadows it.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Cascades : Pass {
    void record(Graph& graph) override {
        // A lit step gets the light hooks' uniforms, among them where each cascade starts.
        if (graph.hooks_define("CASCADES"))
            graph.fullscreen("cascades.frag").lit(false).reads("color", "depth").writes("color");
    }
};
LAMINA_PASS(Cascades, "cascades", Stage::display, "Shadow cascades, near to far: red, green, blue, yellow");

} // namespace
} // namespace lamina
