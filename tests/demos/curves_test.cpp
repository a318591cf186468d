#include "running_demo.hpp"

namespace lamina::test {
namespace {

using Points = std::vector<vec3>;

vec3 de_casteljau(Points points, float t) {
    for (; points.size() > 1; points.pop_back())
        for (size_t i = 0; i + 1 < points.size(); ++i)
            points[i] = mix(points[i], points[i + 1], t);
    return points.front();
}

// The point at `u` on each row of four.
Points on_rows(const Points& points, float u) {
    Points result;
    for (auto row = points.begin(); row != points.end(); row += 4)
        result.push_back(de_casteljau({row, row + 4}, u));
    return result;
}

// The demo's shaders with control points of our own, which are given in clip space.
struct Tessellator : WithContext {
    static constexpr int side = 512;
    gl::Texture color{{gl::Format::RGBA32F, ivec2(side)}};
    gl::Texture depth{{gl::Format::Depth32F, ivec2(side)}};
    gl::Framebuffer target{{&color}, &depth};

    std::vector<vec4> draw(gl::Program& program, const Points& points, int level) {
        const gl::Buffer buffer(points);
        gl::VertexArray vertices;
        vertices.attribute<vec3>(0, buffer);
        program.set("clip_from_world", mat4(1));
        program.set("level", level);
        target.bind();
        target.clear_color(vec4(0));
        target.clear_depth(1);
        gl::draw(program, vertices, count_of(points),
                 {.primitive = gl::Primitive::patches,
                  .patch_vertices = count_of(points),
                  .depth_test = gl::DepthTest::less});
        return color.read_floats();
    }

    static vec2 in_pixels(vec3 point) { return (vec2(point) + 1.f) * (side / 2.f); }
    static size_t index_of(ivec2 pixel) { return area({side, pixel.y}) + static_cast<size_t>(pixel.x); }
};

float distance_to(const std::vector<std::pair<vec2, vec2>>& segments, vec2 point) {
    float nearest = INFINITY;
    for (const auto& [from, to] : segments) {
        const float along = glm::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.f, 1.f);
        nearest = std::min(nearest, distance(point, mix(from, to, along)));
    }
    return nearest;
}

TEST_F(Tessellator, DrawsEachStrandAsLevelChordsOfItsCurve) {
    const Points points{{-0.9f, -0.8f, 0}, {-0.7f, 0.9f, 0}, {0.3f, -0.9f, 0}, {0.8f, 0.2f, 0},
                        {-0.5f, -0.9f, 0}, {0.9f, -0.4f, 0}, {-0.9f, 0.6f, 0}, {0.6f, 0.9f, 0}};
    constexpr float radius = 3;
    gl::Program program = load_program({"curves/control_point.vert", "curves/curve.tesc", "curves/curve.tese",
                                        "curves/stroke.geom", "curves/stroke.frag"});
    program.set("strands", 3);
    program.set("radius", vec2(2 * radius / side));
    for (const int level : {1, 5, 64}) {
        std::vector<std::pair<vec2, vec2>> chords;
        for (const float across : {0.f, 0.5f, 1.f}) {
            const auto joint = [&](int i) {
                return in_pixels(
                    de_casteljau(on_rows(points, static_cast<float>(i) / static_cast<float>(level)), across));
            };
            for (int i = 0; i < level; ++i)
                chords.emplace_back(joint(i), joint(i + 1));
        }
        const std::vector<vec4> pixels = draw(program, points, level);
        int wrong = 0;
        for (int y = 0; y < side; y += 3) {
            for (int x = 0; x < side; x += 3) {
                const float outside = distance_to(chords, vec2(x, y) + 0.5f) - radius;
                wrong += std::abs(outside) > 0.05f && (pixels[index_of({x, y})].a == 1) != (outside < 0) ? 1 : 0;
            }
        }
        EXPECT_EQ(wrong, 0) << level;
    }
}

TEST_F(Tessellator, GivesAPatchItsPointsAndNormals) {
    Points points;
    for (const float y : {-0.8f, -0.4f, 0.2f, 0.8f})
        for (const float x : {-0.8f, -0.1f, 0.3f, 0.8f})
            points.emplace_back(x + 0.1f * y * y, y - 0.15f * x * x, 0.6f * std::sin(3 * x + 5 * y));
    const auto surface = [&](float u, float v) { return de_casteljau(on_rows(points, u), v); };
    const Scratch scratch;
    gl::Program program = load_program(
        {"curves/control_point.vert", "curves/patch.tesc", "curves/patch.tese",
         scratch.write("normal.frag", "in vec3 normal; out vec4 color; void main() { color = vec4(normal, 1.0); }")});
    const std::vector<vec4> normals = draw(program, points, 64);
    const std::vector<vec4> depths = depth.read_floats();
    for (const float v : {0.02f, 0.3f, 0.55f, 0.98f}) {
        for (const float u : {0.02f, 0.2f, 0.5f, 0.7f, 0.98f}) {
            constexpr float step = 0.005f;
            const size_t pixel = index_of(in_pixels(surface(u, v)));
            const vec3 normal =
                cross(surface(u + step, v) - surface(u - step, v), surface(u, v + step) - surface(u, v - step));
            EXPECT_NEAR(2 * depths[pixel].r - 1, surface(u, v).z, 0.01) << u << ", " << v;
            EXPECT_THAT(normalize(vec3(normals[pixel])), IsNear(normalize(normal), 0.02)) << u << ", " << v;
        }
    }
}

struct CurvesDemo : WithContext {
    static constexpr ivec2 size{640, 360};
    RunningDemo demo{"curves"};

    int pixels_where(bool (*test)(ivec3)) {
        const Image image = demo.draw(size);
        return static_cast<int>(std::ranges::count_if(image.pixels, [&](glm::u8vec4 pixel) { return test(pixel); }));
    }
};

TEST_F(CurvesDemo, MarksTheControlPointsUnlessTheyAreSwitchedOff) {
    const auto white = [](ivec3 color) { return color == ivec3(255); };
    const double dots = (8 + 16) * pi * square(0.006 * size.y);
    EXPECT_THAT(pixels_where(white), AllOf(testing::Gt(0.4 * dots), testing::Lt(dots)));
    demo.set("control_points", "off");
    EXPECT_EQ(pixels_where(white), 0);
}

TEST_F(CurvesDemo, AWireframeHasMoreWiresAtAHigherLevel) {
    const auto bright = [](ivec3 color) { return color.r > 128; };
    demo.set("control_points", "off").set("strands", "1").set("level", "3");
    const int filled = pixels_where(bright);
    demo.set("wireframe", "on");
    const int coarse = pixels_where(bright);
    demo.set("level", "9");
    EXPECT_LT(coarse, filled / 2);
    EXPECT_GT(pixels_where(bright), 2 * coarse);
}

TEST_F(CurvesDemo, IsAFunctionOfTheTime) {
    const Image first = demo.draw(size, 1);
    EXPECT_TRUE(demo.draw(size, 2).pixels != first.pixels);
    demo.draw({33, 77}, 3);
    EXPECT_TRUE(demo.draw(size, 1).pixels == first.pixels);
}

} // namespace
} // namespace lamina::test
