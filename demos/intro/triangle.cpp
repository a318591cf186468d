// The first triangle: a program from two strings, a buffer of vertices, and a vertex array that joins them.
// Misspell something in a shader to see the compiler's log.
#include <lamina/app/demo.hpp>
#include <lamina/gl/draw.hpp>

#include <array>

namespace {

using namespace lamina;

constexpr std::string_view vertex_shader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 color;
out vec3 blended_color;

void main() {
    blended_color = color;
    gl_Position = vec4(position, 0.0, 1.0);
})";

constexpr std::string_view fragment_shader = R"(
in vec3 blended_color;
out vec4 out_color;

void main() {
    out_color = vec4(blended_color, 1.0);
})";

struct Vertex {
    vec2 position;
    vec3 color;
};

constexpr std::array corners{
    Vertex{{0, 0.5f}, {1, 0, 0}},
    Vertex{{-0.5f, -0.5f}, {0, 1, 0}},
    Vertex{{0.5f, -0.5f}, {0, 0, 1}},
};

struct Triangle : Demo {
    gl::Program program{vertex_shader, fragment_shader};
    gl::Buffer buffer{corners};
    gl::VertexArray vertices;

    Triangle() { vertices.attribute(0, buffer, &Vertex::position).attribute(1, buffer, &Vertex::color); }

    void draw(const DemoFrame& frame) override {
        frame.target.clear_color({0, 0, 0, 1});
        gl::draw(program, vertices, 3);
    }
};
LAMINA_DEMO(Triangle, "triangle", "A program, a buffer and a vertex array: the first triangle");

} // namespace
