// A see-through triangle: shaders from files, a uniform, and blending with what the target already holds.
#include "example.hpp"

#include <array>

namespace lamina::demos {
namespace {

struct Vertex {
    vec2 position;
    vec3 color;
};

constexpr std::array corners{
    Vertex{{-0.5f, -0.5f}, {1, 0, 0}},
    Vertex{{0.5f, -0.5f}, {0, 0, 0}},
    Vertex{{0, 0.5f}, {1, 1, 1}},
};

struct AlphaTriangle : Demo {
    Param<float> alpha{this, "alpha", 0.8f, {.low = 0, .high = 1, .most = 1}, "How much of the background it hides"};

    gl::Program program = load_program({"intro/alpha_triangle.vert", "intro/alpha_triangle.frag"});
    gl::Buffer buffer{corners};
    gl::VertexArray vertices;

    AlphaTriangle() {
        // The shader binds `position` to location 0. It leaves `color` to the linker, so we ask where that went.
        vertices.attribute(0, buffer, &Vertex::position);
        vertices.attribute(program.attribute_location("color"), buffer, &Vertex::color);
    }

    void draw(const DemoFrame& frame) override {
        frame.target.clear_color({0.05f, 0.1f, 0.2f, 1});
        program.set("alpha", alpha.get());
        gl::draw(program, vertices, 3, {.blend = gl::Blend::alpha});
    }
};
LAMINA_DEMO(AlphaTriangle, "alpha-triangle", "Shaders from files, a uniform, and blending");

} // namespace
} // namespace lamina::demos
