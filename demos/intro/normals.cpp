// A teapot coloured by its own vertex data. Stretch it to see why normals need a matrix of their own.
#include "../teapot.hpp"
#include "example.hpp"

#include <lamina/io/vbo.hpp>

#include <glm/gtc/matrix_inverse.hpp>

namespace lamina::demos {
namespace {

// What a file teapot.vbo would hold: the teapot with +Z up, centred, and small enough for the camera.
std::string teapot_file() {
    const mat3 z_up_from_y_up(1, 0, 0, 0, 0, 1, 0, -1, 0);
    std::vector<VboVertex> corners = vbo_vertices_of(teapot());
    for (VboVertex& corner : corners) {
        corner.position = 0.55f * z_up_from_y_up * (corner.position - vec3(0, 0.5f, 0));
        corner.normal = z_up_from_y_up * corner.normal;
    }
    return format_vbo(corners);
}

struct Normals : Demo {
    Param<int> mode{this,
                    "mode",
                    1,
                    {.low = 1, .high = 5, .most = 5},
                    "1 view normal, 2 object normal, 3 clip position, 4 object position, 5 texture coordinate"};
    Param<float> stretch{this, "stretch", 1, {.low = 0.25f, .high = 2, .most = 100}, "Scales the teapot's height"};

    std::vector<VboVertex> corners = parse_vbo(teapot_file()); // or read_vbo("yours.vbo")
    gl::Program program = load_program({"intro/normals.vert", "intro/color.frag"});
    gl::Buffer buffer{corners};
    gl::VertexArray vertices;

    Normals() {
        vertices.attribute(0, buffer, &VboVertex::position);
        vertices.attribute(1, buffer, &VboVertex::uv);
        vertices.attribute(2, buffer, &VboVertex::normal);
    }

    void draw(const DemoFrame& frame) override {
        const float t = angle_at(frame.time);
        const mat4 view_from_world = glm::lookAt(1.5f * vec3(std::cos(t), std::sin(t), 1), vec3(0), vec3(0, 0, 1));
        const mat4 view_from_object = view_from_world * glm::scale(mat4(1), vec3(1, 1, stretch.get()));
        program.set("view_from_object", view_from_object);
        program.set("clip_from_view", glm::perspective(glm::radians(30.f), aspect_of(frame), 0.5f, 4.f));
        // A normal must stay at right angles to the surface, and under an uneven scale only this matrix keeps it so.
        program.set("normal_matrix", glm::inverseTranspose(mat3(view_from_object)));
        program.set("mode", mode.get());

        frame.target.clear_color(slate);
        frame.target.clear_depth(1);
        gl::draw(program, vertices, count_of(corners), {.depth_test = gl::DepthTest::less});
    }
};
LAMINA_DEMO(Normals, "normals", "The normal matrix, and vertex data from a .vbo file, shown as colours");

} // namespace
} // namespace lamina::demos
