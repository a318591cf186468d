// Rigid frames. The mouse makes a motion M, and it is done to an object O as seen from a frame A: O ← A M A⁻¹ O.
// With A at the object and turned like the eye, the object spins on the spot, and "right" is right on the screen.
#include "example.hpp"

#include <lamina/base/error.hpp>
#include <lamina/gl/indexed_mesh.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

#include <array>

namespace lamina::demos {
namespace {

constexpr double degrees_per_drag = 180; // a drag is measured in window heights
constexpr double metres_per_drag = 4;

size_t index_of(const Choice& choice) {
    return static_cast<size_t>(choice.raw.x);
}

void advance(Choice& choice) {
    choice.parse(choice.choices[(index_of(choice) + 1) % choice.choices.size()]);
}

dmat4 rotation(double degrees, dvec3 axis) {
    return place(dvec3(0), dvec3(1), degrees, axis);
}

// The left button turns, the right one slides, and the middle one pulls nearer. The mouse's y points down.
dmat4 motion_of(const Input& input) {
    const dvec2 turn = degrees_per_drag * dvec2(input.left_drag);
    const dvec3 shift = metres_per_drag * dvec3(input.right_drag.x, -input.right_drag.y, input.middle_drag.y);
    return place(shift) * rotation(turn.y, {1, 0, 0}) * rotation(turn.x, {0, 1, 0});
}

// A rigid frame as two parameters, so that a screenshot carries it. It turns about z, then x, then y.
struct Pose {
    Pose(Demo* demo, const std::string& name, vec3 at, vec3 degrees)
        : position(demo, name + "_position", Parameter::Kind::number, 3, {at, 0}, {-10, 10}, "In metres"),
          angles(demo, name + "_angles", Parameter::Kind::number, 3, {degrees, 0}, {-180, 180}, "About x, y and z") {}

    dmat4 world_from_object() const {
        const dvec3 a(angles.raw);
        return place(dvec3(position.raw), dvec3(1), a.y) * rotation(a.x, {1, 0, 0}) * rotation(a.z, {0, 0, 1});
    }

    // Where the z axis points gives two angles, and what those leave over is the third.
    void set(const dmat4& m) {
        const double y = glm::degrees(std::atan2(m[2].x, m[2].z));
        const double x = glm::degrees(std::atan2(-m[2].y, std::hypot(m[2].x, m[2].z)));
        const dvec4 right = rotation(-x, {1, 0, 0}) * rotation(-y, {0, 1, 0}) * m[0];
        angles.raw = dvec4(x, y, glm::degrees(std::atan2(right.y, right.x)), 0);
        position.raw = {vec3(m[3]), 0};
    }

    Parameter position;
    Parameter angles;
};

struct Frames : Demo {
    Choice eye{this, "eye", {"sky", "cube1", "cube2"}, "What we look from (key V)"};
    Choice object{this, "object", {"sky", "cube1", "cube2"}, "What the mouse moves (key O)"};
    Choice sky_frame{
        this, "frame", {"world-sky", "sky-sky"}, "What the sky camera turns about when it is both (key M)"};

    // In the order of the choices.
    std::array<Pose, 3> poses{Pose(this, "sky", {0, 1.5, 4}, {-20, 0, 0}), Pose(this, "cube1", {-1, 0, 0}, {0, -60, 0}),
                              Pose(this, "cube2", {1, 0, 0}, {0, 60, 0})};

    gl::Program program = load_program({"intro/mesh.vert", "intro/frames.frag"});
    gl::IndexedMesh ground{shapes::plane()};
    gl::IndexedMesh cube{shapes::box()};

    bool sky_is_both() const { return eye == "sky" && object == "sky"; }

    void move(const dmat4& motion) {
        const dmat4 o = poses[index_of(object)].world_from_object();
        dmat4 a = poses[index_of(eye)].world_from_object();
        a[3] = sky_is_both() && sky_frame == "world-sky" ? dvec4(0, 0, 0, 1) : o[3];
        // When the eye moves one way the picture moves the other, so the inverse makes the picture follow the mouse.
        const dmat4 m = index_of(object) == index_of(eye) ? inverse(motion) : motion;
        poses[index_of(object)].set(a * m * inverse(a) * o);
    }

    void react_to(const Input& input) {
        if (input.pressed.contains('V')) advance(eye);
        if (input.pressed.contains('O')) advance(object);
        if (input.pressed.contains('M') && sky_is_both()) advance(sky_frame);
        // A⁻¹ undoes A only up to rounding, which must not pile up while the mouse rests.
        if (const dmat4 motion = motion_of(input); motion != dmat4(1)) move(motion);
    }

    void draw_mesh(const gl::IndexedMesh& mesh, const dmat4& world_from_object, vec3 color) {
        program.set("world_from_object", mat4(world_from_object));
        program.set("albedo", color);
        mesh.draw(program, {.depth_test = gl::DepthTest::greater, .zero_to_one_depth = true, .cull = gl::Cull::back});
    }

    void draw(const DemoFrame& frame) override {
        react_to(frame.input);
        // Reversed depth: the planes are swapped, so that near is 1 and far is 0, where floats are finest.
        const mat4 clip_from_view = glm::perspectiveRH_ZO(glm::radians(60.f), aspect_of(frame), 100.f, 0.1f);
        program.set("clip_from_world", clip_from_view * mat4(inverse(poses[index_of(eye)].world_from_object())));

        frame.target.clear_color(vec4(128, 200, 255, 255) / 255.f);
        frame.target.clear_depth(0);
        // A cube that is the eye needs no hiding: from inside, all its faces are back faces.
        draw_mesh(cube, poses[1].world_from_object() * place(dvec3(0), dvec3(0.5)), {0.9f, 0.05f, 0.05f});
        draw_mesh(cube, poses[2].world_from_object() * place(dvec3(0), dvec3(0.5)), {0.05f, 0.1f, 0.9f});
        draw_mesh(ground, place({0, -1, 0}, dvec3(10)), {0.1f, 0.95f, 0.1f});
    }

    std::string status() const override {
        const std::string frame = sky_is_both() ? sky_frame.text() : object.text() + "-" + eye.text();
        return fmt::format("V  eye: {}\nO  object: {}\nM  frame: {}\nDrag: left turns, right slides, middle pulls",
                           eye.text(), object.text(), frame);
    }
};
LAMINA_DEMO(Frames, "frames", "Rigid frames: move two cubes and a camera, and look from any of them");

} // namespace
} // namespace lamina::demos
