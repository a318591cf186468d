// Bézier curves and patches. The CPU sends only control points, and the tessellator makes every vertex: isolines for a
// fan of cubic curves, and quads for the bicubic petals of a water lily.
#include "intro/example.hpp"

#include <lamina/scene/transform.hpp>

#include <array>

namespace lamina::demos {
namespace {

constexpr vec3 eye{0, 5, 5};
constexpr int fan_points = 8;
constexpr int patch_points = 16;
constexpr int largest_supersampled = 2560; // pixels across; beyond it they are too small to show steps

// Two cubic curves, whose control points drift. They lean back to face the eye.
std::vector<vec3> fan(double time) {
    constexpr std::array at_rest{dvec3(-1, -1.4, 0),      dvec3(-1, 0.8, 0.4), dvec3(0.8, -0.7, 0.4),
                                 dvec3(0.9, 1.35, 0),     dvec3(0.5, -1.5, 0), dvec3(1, 0.1, -0.4),
                                 dvec3(-1.3, -0.2, -0.4), dvec3(-0.5, 1.5, 0)};
    const dmat4 world_from_fan = place({-1.9, 0, 0}, dvec3(1), -45, {1, 0, 0});
    std::vector<vec3> points;
    for (double phase = 0; const dvec3 point : at_rest) {
        const dvec3 drift = 0.14 * dvec3(sin(0.5 * time + phase), cos(0.7 * time + phase), 0);
        points.emplace_back(world_from_fan * dvec4(point + drift, 1));
        phase += 2;
    }
    return points;
}

// Four rows of four from the base to the tip. It lies along +Z, hollow on top.
void add_petal(std::vector<vec3>& points, const dmat4& world_from_petal) {
    struct Row {
        double along, half_width, height, hollow;
    };
    constexpr std::array rows{Row{0.05, 0.05, 0, 0.01}, Row{0.35, 0.36, -0.06, 0.2}, Row{0.8, 0.36, 0.02, 0.2},
                              Row{1, 0.004, 0.16, 0.002}};
    for (const Row& row : rows) {
        for (const double across : {-1.0, -0.5, 0.5, 1.0}) {
            const double height = row.height - (std::abs(across) < 1 ? row.hollow : 0);
            points.emplace_back(world_from_petal * dvec4(across * row.half_width, height, row.along, 1));
        }
    }
}

// Rings of petals that open and close. The first petal is the one nearest to the eye.
std::vector<vec3> lily(double time) {
    struct Ring {
        int petals;
        double length, tilt, turn; // the angles in degrees
    };
    constexpr std::array rings{Ring{8, 1.75, 4, 0}, Ring{8, 1.6, 24, 22.5}, Ring{7, 1.35, 44, 5},
                               Ring{5, 1.05, 62, 30}};
    const dmat4 world_from_lily = place({1.3, -0.2, -0.1}, dvec3(1), 14 * sin(0.25 * time));
    std::vector<vec3> points;
    for (const Ring& ring : rings) {
        const double tilt = ring.tilt + 5 * sin(0.6 * time + glm::radians(ring.tilt));
        const dmat4 raised = place({0, ring.tilt / 600, 0}, dvec3(ring.length), -tilt, {1, 0, 0});
        for (int petal = 0; petal < ring.petals; ++petal)
            add_petal(points,
                      world_from_lily * place(dvec3(0), dvec3(1), ring.turn + 360.0 * petal / ring.petals) * raised);
    }
    return points;
}

// Pairs of neighbours, in rows of four and, for a patch, in columns too.
std::vector<vec3> net_of(std::span<const vec3> points) {
    std::vector<vec3> ends;
    for (size_t i = 0; i < points.size(); ++i) {
        if (i % 4 != 0) ends.insert(ends.end(), {points[i - 1], points[i]});
        if (i >= 4 && points.size() == patch_points) ends.insert(ends.end(), {points[i - 4], points[i]});
    }
    return ends;
}

// A stroke with round ends and no length is a dot.
std::vector<vec3> dots_at(std::span<const vec3> points) {
    std::vector<vec3> ends;
    for (const vec3 point : points)
        ends.insert(ends.end(), {point, point});
    return ends;
}

struct Canvas {
    explicit Canvas(ivec2 size) : color({gl::Format::RGBA8, size}), depth({gl::Format::Depth32F, size}) {}

    gl::Texture color;
    gl::Texture depth;
    gl::Framebuffer framebuffer{{&color}, &depth};
};

struct Curves : Demo {
    // Every driver's tessellator goes up to 64.
    Param<int> level{this, "level", 32, {.low = 1, .high = 64, .most = 64}, "Segments per curve and per patch edge"};
    Param<int> strands{this, "strands", 32, {.low = 1, .high = 64, .most = 64}, "Curves in the fan"};
    Param<bool> wireframe{this, "wireframe", false, "Show the patches' triangles"};
    Param<bool> control_points{this, "control_points", true, "Show those of the fan and of one petal, joined up"};

    gl::Program backdrop = load_program({"common/fullscreen.vert", "curves/backdrop.frag"});
    gl::Program curve = load_program({"curves/control_point.vert", "curves/curve.tesc", "curves/curve.tese",
                                      "curves/stroke.geom", "curves/stroke.frag"});
    gl::Program patch =
        load_program({"curves/control_point.vert", "curves/patch.tesc", "curves/patch.tese", "curves/petal.frag"});
    gl::Program net = load_program({"curves/net.vert", "curves/stroke.geom", "curves/stroke.frag"});
    gl::Buffer buffer;
    gl::VertexArray vertices;
    gl::VertexArray no_inputs;
    std::optional<Canvas> canvas;
    vec2 stroke_unit{0}; // a thousandth of the picture's height, in normalised device coordinates

    Curves() { vertices.attribute<vec3>(0, buffer); }

    void draw_points(const gl::Program& program, const std::vector<vec3>& points, const gl::DrawState& state) {
        buffer.replace(points);
        gl::draw(program, vertices, count_of(points), state);
    }

    void draw_fan(const std::vector<vec3>& points) {
        curve.set("level", level.get());
        curve.set("strands", strands.get());
        curve.set("radius", 1.5f * stroke_unit);
        draw_points(
            curve, points,
            {.primitive = gl::Primitive::patches, .patch_vertices = fan_points, .depth_test = gl::DepthTest::less});
    }

    void draw_lily(const std::vector<vec3>& points) {
        // The bias moves filled triangles back a little, behind their own wires.
        gl::DrawState state{.primitive = gl::Primitive::patches,
                            .patch_vertices = patch_points,
                            .depth_test = gl::DepthTest::less,
                            .slope_bias = 1};
        patch.set("level", level.get());
        patch.set("eye", eye);
        patch.set("brightness", wireframe ? 0.08f : 1.f);
        draw_points(patch, points, state);
        if (!wireframe) return;
        state.wireframe = true;
        patch.set("brightness", 3.f);
        draw_points(patch, points, state);
    }

    // Over everything, since most control points lie off the surface, and some behind it.
    void draw_net(std::span<const vec3> points) {
        net.set("color", vec3(0.3f, 0.5f, 0.85f));
        net.set("radius", 1.1f * stroke_unit);
        draw_points(net, net_of(points), {.primitive = gl::Primitive::lines});
        net.set("color", vec3(1));
        net.set("radius", 6.f * stroke_unit);
        draw_points(net, dots_at(points), {.primitive = gl::Primitive::lines});
    }

    void set_camera(float aspect) {
        constexpr float half_height = 0.27f; // at a distance of 1; a narrow picture gets more, to keep its width
        const float fov = 2 * std::atan(half_height * std::max(1.f, 16.f / 9 / aspect));
        const mat4 clip_from_world = glm::perspective(fov, aspect, 1.f, 20.f) * glm::lookAt(eye, vec3(0), {0, 1, 0});
        for (gl::Program* program : {&curve, &patch, &net})
            program->set("clip_from_world", clip_from_world);
        stroke_unit = vec2(1 / aspect, 1) / 500.f;
    }

    void draw(const DemoFrame& frame) override {
        // Thin lines need smooth edges, so the picture is drawn twice as large and then shrunk.
        const ivec2 wanted = frame.target.size();
        const ivec2 size = std::max(wanted.x, wanted.y) <= largest_supersampled ? 2 * wanted : wanted;
        if (!canvas || canvas->framebuffer.size() != size) canvas.emplace(size);
        canvas->framebuffer.bind();
        canvas->framebuffer.clear_depth(1);
        gl::draw(backdrop, no_inputs, 3);

        set_camera(aspect_of(frame));
        const std::vector<vec3> curves = fan(frame.time);
        const std::vector<vec3> petals = lily(frame.time);
        draw_fan(curves);
        draw_lily(petals);
        if (control_points) {
            draw_net(curves);
            draw_net(std::span(petals).first(patch_points));
        }
        canvas->framebuffer.copy_to(frame.target);
    }
};
LAMINA_DEMO(Curves, "curves", "Bézier curves and bicubic patches, evaluated in the tessellator");

} // namespace
} // namespace lamina::demos
