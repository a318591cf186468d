// Shows how many lamps are tried at each pixel, or how many of those reach it. The gap is what culling leaves to do.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct LightsPerPixel : Pass {
    Choice count{
        this, "count", {"tried", "reaching"}, "All the lamps in the pixel's list, or those whose light arrives"};
    Param<int> top{this, "top", 64, {1, 256}, "The count that is shown as white"};

    void record(Graph& graph) override {
        graph.fullscreen("lights_per_pixel.frag").lit().reads("depth").writes("light_count", Format::R32F);
        graph.fullscreen("common/heat.frag").reads("color").reads_as("counts", "light_count").writes("color");
    }
};
LAMINA_PASS(LightsPerPixel, "lights_per_pixel", Stage::diagnostics,
            "Lamps at each pixel, from blue through red to white");

} // namespace
} // namespace lamina
