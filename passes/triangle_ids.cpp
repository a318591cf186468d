// The first half of a visibility buffer (Burns and Hunt, 2013): each pixel keeps only which triangle it shows, in 32
// bits. No material is read, but for the holes of cut-outs.
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

struct TriangleIds : Pass {
    void record(Graph& graph) override {
        const View& camera = graph.frame.camera;
        graph.meshes(camera)
            .draws(graph.has_users_mesh_hooks() ? Drawn::opaque : Drawn::not_simple)
            .with_depth()
            .label("other depth");
        if (!graph.has_users_mesh_hooks()) graph.meshes(camera, "triangle_ids.frag").writes_ids().with_depth();
        graph.fullscreen("common/normal_from_depth.frag").reads("depth").writes("normal", Format::RGBA16F);
    }
};
LAMINA_PASS(TriangleIds, "triangle_ids", Stage::geometry, "Stores which triangle each pixel shows, for `visibility`");

} // namespace
} // namespace lamina
