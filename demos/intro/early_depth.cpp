// When does the depth test run? A stack of layers, whose fragment shader counts its own runs.
// OpenGL puts the test after the shader. A driver moves it in front only if nobody could tell, and a shader that
// counts, or that writes its own depth, could. `early_fragment_tests` asks for it all the same.
#include "example.hpp"

#include <lamina/base/error.hpp>

#include <array>

namespace lamina::demos {
namespace {

constexpr float layer_size = 0.5f; // as a share of the picture's width and of its height

gl::Program layer_program(bool early_tests, bool frag_depth) {
    return load_program({"intro/early_depth.vert", "intro/early_depth.frag"},
                        {{"EARLY_TESTS", early_tests}, {"FRAG_DEPTH", frag_depth}});
}

struct EarlyDepth : Demo {
    Param<int> layers{this, "layers", 8, {.low = 1, .high = 32, .most = 32}, "How many are stacked"};
    Param<bool> early_tests{this, "early_tests", true, "The shader declares early_fragment_tests"};
    Param<bool> frag_depth{this, "frag_depth", false, "The shader writes a depth that turns the stack round"};
    Param<bool> depth_write{this, "depth_write", true, "Fragments that pass are written to the depth buffer"};
    Choice order{this, "order", {"near-first", "far-first"}, "The order in which the layers are drawn"};

    // The two switches change the shader's text, so each pair of answers has its program.
    std::array<gl::Program, 4> programs{layer_program(false, false), layer_program(false, true),
                                        layer_program(true, false), layer_program(true, true)};
    gl::Program bar = load_program({"common/fullscreen.vert", "intro/bar.frag"});
    gl::VertexArray no_inputs; // the vertex shaders make their corners from gl_VertexID
    gl::Buffer counter;
    uint32_t runs = 0;
    float share = 0; // of all the layers' fragments

    void draw_layers() {
        gl::Program& program = programs[(early_tests ? 2U : 0U) + (frag_depth ? 1U : 0U)];
        program.set("layers", layers.get());
        program.set("layer_size", layer_size);
        program.set("near_first", order == "near-first");
        program.bind("Counter", counter);
        const gl::DrawState state{
            .primitive = gl::Primitive::triangle_strip, .depth_test = gl::DepthTest::less, .depth_write = depth_write};
        gl::draw(program, no_inputs, 4, state, layers);
    }

    void draw(const DemoFrame& frame) override {
        frame.target.clear_color(slate);
        frame.target.clear_depth(1);
        counter.replace(std::array{0U});
        draw_layers();

        // Reading waits for the GPU. A game would read the count a few frames later.
        gl::memory_barrier();
        runs = counter.read<uint32_t>().front();
        const vec2 layer_pixels = vec2(frame.target.size()) * layer_size;
        share = static_cast<float>(runs) / (layer_pixels.x * layer_pixels.y * static_cast<float>(layers.get()));
        bar.set("share", share);
        gl::draw(bar, no_inputs, 3);
    }

    std::string status() const override {
        return fmt::format("{} fragment shader runs\n{:.0f}% of the layers' fragments", runs, 100 * share);
    }
};
LAMINA_DEMO(EarlyDepth, "early-depth", "When the depth test runs: a live count of fragment shader runs");

} // namespace
} // namespace lamina::demos
