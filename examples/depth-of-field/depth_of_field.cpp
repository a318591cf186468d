// Depth of field in two steps: a disc blur at half size, then a blend with the sharp picture.
#include <lamina/lamina.hpp>

using namespace lamina;

struct DepthOfField : Pass {
    Param<vec2> focus{this, "focus", {0.5f, 0.5f}, {0, 1, 1}, "The point of the picture that is sharp"};
    Param<float> aperture{this, "aperture", 0.015f, {0, 0.04f}, "The blur of the far distance, in picture heights"};

    void record(Graph& graph) override {
        graph.fullscreen("dof_blur.frag").reads("color", "depth").writes("blurred", Format::RGBA16F, Size::half);
        graph.fullscreen("dof_blend.frag").reads("color", "depth", "blurred").writes("color");
    }
};
LAMINA_PASS(DepthOfField, "dof", Stage::after_lighting, "Blurs what is out of focus");

int main(int argc, char** argv) {
    return lamina::run(argc, argv);
}
