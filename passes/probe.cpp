// Draws the lit scene into the six faces of a small cubemap, every frame, so that glossy surfaces mirror what is around
// them and not only the sky. It is taken at the scene's probe, or else at the camera.
#include <lamina/graph/pass.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina {
namespace {

struct Probe : Pass {
    Param<int> size{this, "size", 96, {16, 512, 2048}, "Texels along the side of a face"};

    void draw_face(Graph& graph, int face) const {
        const Frame& frame = graph.frame;
        const dvec3 ahead = dmat3(1)[face / 2] * (face % 2 == 0 ? 1.0 : -1.0);
        const dvec3 up = face / 2 == 1 ? dvec3(0, 0, ahead.y) : dvec3(0, -1, 0); // as OpenGL lays a cube out
        const dvec3 eye = frame.scene.probe.value_or(frame.origin) - frame.origin;
        View view("probe" + std::to_string(face), ivec2(size), dmat4(transpose(looking_along(ahead, up))) * place(-eye),
                  perspective(90, 1, 1e-4 * frame.scene_size(), 0));
        view.is_aside = true;
        graph.add_view(view);
        const gl::TextureShape cube{Format::RGBA16F, view.size, gl::TextureKind::cube, 6, gl::mip_count(view.size)};
        graph.lit_scene(view).writes("probe", cube).with_depth().slice(face).label(view.name);
        graph.background(view).updates("probe").slice(face).label(view.name + " sky");
    }

    void record(Graph& graph) override {
        if (!graph.frame.features.gloss) return;
        for (int face = 0; face < 6; ++face)
            draw_face(graph, face);
        graph.mips("probe");
        graph.hook(HookPoint::ambient, "probe_reflection.glsl")
            .reads("probe")
            .reads_optional("paraboloid")
            .for_the_camera_only();
    }
};
LAMINA_PASS(Probe, "probe", Stage::shadows, "The surroundings as a cubemap, for glossy surfaces to mirror");

} // namespace
} // namespace lamina
