// The first triangle, seen by a camera that circles it. The vertices never change: two matrices do.
#include "example.hpp"

#include <array>

namespace lamina::demos {
namespace {

struct Vertex {
    vec3 position;
    vec3 color;
};

constexpr std::array corners{
    Vertex{{0, 0.5f, 0}, {1, 0, 0}},
    Vertex{{-0.5f, -0.5f, 0}, {0, 1, 0}},
    Vertex{{0.5f, -0.5f, 0}, {0, 0, 1}},
};

struct Transform : Demo {
    Param<float> fov{this, "fov", 45, {.low = 10, .high = 120, .most = 179}, "The vertical field of view, in degrees"};

    gl::Program program = load_program({"intro/transform.vert", "intro/color.frag"});
    gl::Buffer buffer{corners};
    gl::VertexArray vertices;

    Transform() { vertices.attribute(0, buffer, &Vertex::position).attribute(1, buffer, &Vertex::color); }

    void draw(const DemoFrame& frame) override {
        const float t = angle_at(frame.time);
        const vec3 eye(2 * std::cos(t), 2, 2 * std::sin(t));
        program.set("view_from_object", glm::lookAt(eye, vec3(0), vec3(0, 1, 0)));
        program.set("clip_from_view", glm::perspective(glm::radians(fov.get()), aspect_of(frame), 0.5f, 4.f));

        frame.target.clear_color({0, 0, 0, 1});
        gl::draw(program, vertices, 3);
    }
};
LAMINA_DEMO(Transform, "transform", "Projection and model-view matrices: a camera circles the first triangle");

} // namespace
} // namespace lamina::demos
