// A teapot on a floor, lit at every pixel by three lights that reach the shader as uniform arrays.
#include "../teapot.hpp"
#include "example.hpp"

#include <lamina/gl/indexed_mesh.hpp>
#include <lamina/scene/shapes.hpp>

namespace lamina::demos {
namespace {

constexpr vec3 eye{0.6f, 1.5f, 3};
constexpr vec3 night{0.04f, 0.04f, 0.06f};
constexpr vec3 mist{0.55f, 0.6f, 0.68f};

// A third of a turn apart on a circle around the teapot.
std::vector<vec3> light_positions(double time) {
    std::vector<vec3> positions;
    for (const float turns : {1.f / 6, 3.f / 6, 5.f / 6}) {
        const float angle = angle_at(time) + 2 * pi * turns;
        positions.emplace_back(1.4f * std::cos(angle), 1.4f, 1.4f * std::sin(angle));
    }
    return positions;
}

struct ThreeLights : Demo {
    Param<bool> fog{this, "fog", false, "Fade into mist with distance"};
    Param<bool> discard{this, "discard", false, "Cut a pattern of holes into the teapot"};

    gl::Program program = load_program({"intro/mesh.vert", "intro/three_lights.frag"});
    gl::IndexedMesh pot{teapot()};
    gl::IndexedMesh floor{shapes::plane()};

    void draw_mesh(const gl::IndexedMesh& mesh, float scale, float albedo, bool holes) {
        program.set("world_from_object", glm::scale(mat4(1), vec3(scale)));
        program.set("albedo", albedo);
        program.set("holes", holes);
        mesh.draw(program, {.depth_test = gl::DepthTest::less});
    }

    void draw(const DemoFrame& frame) override {
        const mat4 clip_from_view = glm::perspective(glm::radians(30.f), aspect_of(frame), 0.5f, 50.f);
        program.set("clip_from_world", clip_from_view * glm::lookAt(eye, {0, 0.45f, 0}, {0, 1, 0}));
        program.set("eye", eye);
        program.set("light_positions", light_positions(frame.time));
        program.set("light_colors", std::vector<vec3>{{1, 0.3f, 0.15f}, {0.15f, 0.9f, 0.45f}, {0.2f, 0.35f, 1}});
        program.set("ambient", night);
        program.set("fog_color", mist);
        program.set("fog_density", fog ? 0.2f : 0.f);

        frame.target.clear_color(vec4(fog ? mist : night, 1));
        frame.target.clear_depth(1);
        draw_mesh(pot, 1, 1, discard);
        draw_mesh(floor, 30, 0.35f, false);
    }
};
LAMINA_DEMO(ThreeLights, "three-lights", "Per-pixel light from uniform arrays, with distance fog and discard");

} // namespace
} // namespace lamina::demos
