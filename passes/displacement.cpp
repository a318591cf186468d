// Cuts displaced materials' triangles into small ones and moves these out along the normal by a height map. An edge's
// level depends on its two ends and the camera only, so neighbours agree and no crack opens, and shadows match.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct Displacement : Pass {
    Param<float> pixels_per_edge{this, "pixels_per_edge", 12, {2, 64}, "How long the new edges are on the screen"};
    Param<bool> wireframe{this, "wireframe", false, "Draws the new edges"};

    void record(Graph& graph) override {
        if (!graph.frame.features.displacement) return;
        const View& camera = graph.frame.camera;
        std::vector<vec4> sides(camera.planes.begin(), camera.planes.begin() + 4);
        for (vec4& side : sides)
            side /= length(vec3(side));
        const std::string displaced = "MATERIAL_DISPLACED";
        graph.hook(HookPoint::stage, "displacement.tesc", displaced)
            .set("camera_pixels_per_unit", camera.clip_from_view[1][1] * static_cast<float>(camera.size.y) / 2)
            .set("camera_is_parallel", camera.is_parallel())
            .set("camera_sides", sides);
        graph.hook(HookPoint::stage, "displacement.tese", displaced);
        Step& shading = graph.hook(HookPoint::surface, "displacement.glsl", displaced);
        if (!wireframe) return;
        graph.hook(HookPoint::stage, "displacement.geom", displaced);
        shading.define("WIREFRAME");
    }
};
LAMINA_PASS(Displacement, "displacement", Stage::surfaces, "Tessellates and raises surfaces by their height maps");

} // namespace
} // namespace lamina
