// Each picture is checked against rays cast at the geometry that docs/examples.md describes.
#include "../../demos/teapot.hpp"
#include "running_demo.hpp"

#include <lamina/base/text.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace lamina::test {
namespace {

constexpr ivec2 size{240, 160};
constexpr double aspect = 1.5;
constexpr dvec3 slate{0.13, 0.15, 0.19};

struct Corner {
    dvec3 position{0};
    dvec3 normal{0};
    dvec3 color{0};
    dvec2 uv{0};
};
using Corners = std::vector<Corner>; // three to a triangle

struct Crossing : Corner {
    bool front;
};

// Where a ray meets triangles, the nearest first (Möller and Trumbore).
std::vector<Crossing> crossings(const Corners& corners, dvec3 from, dvec3 direction) {
    std::map<double, Crossing> found;
    for (size_t first = 0; first < corners.size(); first += 3) {
        const Corner* c = &corners[first];
        const dvec3 edge1 = c[1].position - c[0].position;
        const dvec3 edge2 = c[2].position - c[0].position;
        const dvec3 offset = from - c[0].position;
        const double determinant = dot(edge1, cross(direction, edge2));
        const double u = dot(offset, cross(direction, edge2)) / determinant;
        if (!(u >= 0 && u <= 1)) continue;
        const double v = dot(direction, cross(offset, edge1)) / determinant;
        const double distance = dot(edge2, cross(offset, edge1)) / determinant;
        if (v < 0 || u + v > 1 || distance <= 0) continue;
        const auto blend = [&](auto member) {
            return (1 - u - v) * c[0].*member + u * c[1].*member + v * c[2].*member;
        };
        found[distance] = {
            {blend(&Corner::position), blend(&Corner::normal), blend(&Corner::color), blend(&Corner::uv)},
            determinant > 0};
    }
    std::vector<Crossing> sorted;
    for (const auto& entry : found)
        sorted.push_back(entry.second);
    return sorted;
}

Corners corners_of(const Mesh& mesh, const dmat4& matrix, dvec3 color = dvec3(1)) {
    Corners corners;
    for (const uint32_t i : mesh.indices)
        corners.push_back({matrix * dvec4(mesh.positions[i], 1), normalize(dmat3(matrix) * dvec3(mesh.normals[i])),
                           color, dvec2(mesh.uvs[i].x, 1 - mesh.uvs[i].y)});
    return corners;
}

Corners operator+(Corners all, const Corners& more) {
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

struct Lens {
    dmat4 world_from_eye;
    double fov;

    dvec3 eye() const { return world_from_eye[3]; }
    dvec2 half_view() const { return tan(glm::radians(fov / 2)) * dvec2(aspect, 1); }
    dvec3 ray(dvec2 ndc) const { return dmat3(world_from_eye) * dvec3(ndc * half_view(), -1); }
};

Lens looking(dvec3 eye, dvec3 target, dvec3 up, double fov) {
    const dvec3 back = normalize(eye - target);
    const dvec3 right = normalize(cross(up, back));
    return {{dvec4(right, 0), dvec4(cross(back, right), 0), dvec4(back, 0), dvec4(eye, 1)}, fov};
}

// The share of every `step`th pixel that has the colour which `expected` gives for its place.
double agreement(const Image& image, int step, const std::function<dvec3(dvec2 ndc)>& expected) {
    double right = 0;
    double all = 0;
    for (int y = step / 2; y < size.y; y += step) {
        for (int x = step / 2; x < size.x; x += step, ++all) {
            const dvec2 ndc = (2.0 * (dvec2(x, y) + 0.5) / dvec2(size) - 1.0) * dvec2(1, -1);
            right += largest(abs(dvec3(image.at(x, y)) - 255.0 * clamp(expected(ndc), 0.0, 1.0))) <= 2.5 ? 1 : 0;
        }
    }
    return right / all;
}

// The rasteriser snaps corners to a grid, so a few pixels on edges may fall to the other side.
constexpr double nearly_all = 0.997;

using Shade = std::function<dvec3(const Crossing&)>;

double agreement(const Image& image, int step, const Lens& lens, const Corners& corners, dvec3 background,
                 const Shade& shade) {
    return agreement(image, step, [&](dvec2 ndc) {
        const std::vector<Crossing> hits = crossings(corners, lens.eye(), lens.ray(ndc));
        return hits.empty() ? background : shade(hits.front());
    });
}

dvec3 own_color(const Crossing& hit) {
    return hit.color;
}

double angle(double time) {
    return glm::radians(60 + 30 * time);
}

using Examples = WithContext;

TEST_F(Examples, AlphaTriangleIsBlendedOverItsBackground) {
    const Corners corners{{.position = {-0.5, -0.5, 0}, .color = {1, 0, 0}},
                          {.position = {0.5, -0.5, 0}, .color = dvec3(0)},
                          {.position = {0, 0.5, 0}, .color = dvec3(1)}};
    const auto blended = [&](const Image& image, double alpha) {
        return agreement(image, 1, [&](dvec2 ndc) {
            const dvec3 background(0.05, 0.1, 0.2);
            const std::vector<Crossing> hits = crossings(corners, dvec3(ndc, 1), {0, 0, -1});
            return hits.empty() ? background : mix(background, hits.front().color, alpha);
        });
    };
    RunningDemo demo("alpha-triangle");
    EXPECT_GT(blended(demo.draw(size), 0.8), nearly_all);
    EXPECT_GT(blended(demo.set("alpha", "0.25").draw(size), 0.25), nearly_all);
}

TEST_F(Examples, TransformCirclesTheFirstTriangle) {
    const Corners corners{{.position = {0, 0.5, 0}, .color = {1, 0, 0}},
                          {.position = {-0.5, -0.5, 0}, .color = {0, 1, 0}},
                          {.position = {0.5, -0.5, 0}, .color = {0, 0, 1}}};
    RunningDemo demo("transform");
    for (const double time : {0.0, 1.5, 7.0, 1e7 + 3}) {
        const Lens lens = looking({2 * cos(angle(time)), 2, 2 * sin(angle(time))}, dvec3(0), {0, 1, 0}, 45);
        EXPECT_GT(agreement(demo.draw(size, time), 1, lens, corners, dvec3(0), own_color), 0.9995) << time;
    }
}

struct NormalsExample : WithContext {
    const Corners pot =
        corners_of(demos::teapot(), glm::rotate(dmat4(1), glm::radians(90.0), {1, 0, 0}) *
                                        glm::scale(dmat4(1), dvec3(0.55)) * glm::translate(dmat4(1), {0, -0.5, 0}));
    RunningDemo demo{"normals"};

    static Lens lens_at(double time) {
        return looking(1.5 * dvec3(cos(angle(time)), sin(angle(time)), 1), dvec3(0), {0, 0, 1}, 30);
    }
};

TEST_F(NormalsExample, ColoursTheTeapotByWhatTheModeNames) {
    const Lens lens = lens_at(1);
    const dmat4 view = inverse(lens.world_from_eye);
    const auto clip_position = [&](const Crossing& hit) {
        const dvec3 p = view * dvec4(hit.position, 1);
        return dvec3(dvec2(p) / lens.half_view(), (-p.z * (4 + 0.5) - 2 * 4 * 0.5) / (4 - 0.5));
    };
    const std::vector<Shade> modes{[&](const Crossing& hit) { return dmat3(view) * hit.normal; },
                                   [](const Crossing& hit) { return hit.normal; }, clip_position,
                                   [](const Crossing& hit) { return hit.position; },
                                   [](const Crossing& hit) { return dvec3(hit.uv, 0); }};
    for (int mode = 1; const Shade& shade : modes) {
        EXPECT_GT(agreement(demo.set("mode", std::to_string(mode)).draw(size, 1), 7, lens, pot, slate, shade),
                  nearly_all)
            << mode;
        ++mode;
    }
}

TEST_F(NormalsExample, KeepsNormalsAtRightAnglesToASquashedTeapot) {
    const dvec3 scale(1, 1, 0.4);
    Corners squashed = pot;
    for (Corner& corner : squashed) {
        const dmat3 tangents = looking_along(corner.normal);
        corner.normal = -normalize(cross(scale * tangents[0], scale * tangents[1]));
        corner.position *= scale;
    }
    const Lens lens = lens_at(0);
    EXPECT_GT(agreement(demo.set("stretch", "0.4").draw(size), 5, lens, squashed, slate,
                        [&](const Crossing& hit) { return hit.normal * dmat3(lens.world_from_eye); }),
              nearly_all);
}

TEST_F(NormalsExample, TheTeapotFitsThePictureFromEverySide) {
    const double visible_radius = length(lens_at(0).eye()) * sin(glm::radians(15.0));
    double radius = 0;
    for (const Corner& corner : pot)
        radius = std::max(radius, length(corner.position));
    EXPECT_THAT(radius / visible_radius, AllOf(testing::Gt(0.9), testing::Lt(1)));
}

TEST(Teapot, StandsOneHighAndIsWoundAsItsNormalsPoint) {
    const Mesh mesh = demos::teapot();
    validate(mesh);
    EXPECT_NEAR(bounds_of(mesh).low.y, 0, 1e-6);
    EXPECT_NEAR(bounds_of(mesh).high.y, 1, 1e-6);
    const Corners corners = corners_of(mesh, dmat4(1));
    for (const dvec3 from : {dvec3(3, 2, 0.1), dvec3(-3, 0.5, 0.01), dvec3(0.1, -3, 0.2), dvec3(0.1, 3, 1)}) {
        const Crossing hit = crossings(corners, from, dvec3(0, 0.5, 0) - from).at(0);
        EXPECT_TRUE(hit.front);
        EXPECT_GT(dot(hit.normal, from - hit.position), 0);
    }
}

struct TextureExample : WithContext {
    RunningDemo demo{"texture"};

    static Corners face(dvec2 left, dvec2 right, dvec3 color) {
        return {{.position = dvec3(left, 0), .color = color, .uv = {0, 0}},
                {.position = dvec3(right, 0), .color = color, .uv = {1, 0}},
                {.position = {0, 0, 2}, .color = color, .uv = {0.5, 1}}};
    }

    static double checker(dvec2 uv) {
        const ivec2 field = min(ivec2(uv * 8.0), 7);
        return (field.x + field.y) % 2;
    }

    void expect(const Shade& shade) {
        const Corners pyramid = face({-0.5, -0.5}, {0.5, -0.5}, {1, 0, 0}) + face({0.5, -0.5}, {0.5, 0.5}, {0, 1, 0}) +
                                face({0.5, 0.5}, {-0.5, 0.5}, {0, 0, 1}) + face({-0.5, 0.5}, {-0.5, -0.5}, {1, 1, 0});
        for (const double time : {0.0, 6.0}) {
            const Lens lens = looking(5.0 * dvec3(cos(angle(time)), sin(angle(time)), 1), {0, 0, 0.5}, {0, 0, 1}, 30);
            EXPECT_GT(agreement(demo.draw(size, time), 1, lens, pyramid, slate, shade), 0.9997) << time;
        }
    }
};

TEST_F(TextureExample, MultipliesTheFacesColoursByTheCheckerboard) {
    demo.set("filter", "nearest");
    expect([](const Crossing& hit) { return hit.color * checker(hit.uv); });
}

TEST_F(TextureExample, BlendsTheFourNearestTexelsByDefault) {
    expect([](const Crossing& hit) {
        const dvec2 texel = hit.uv * 256.0 - 0.5;
        const auto at = [&](int x, int y) { return checker((floor(texel) + dvec2(x, y) + 0.5) / 256.0); };
        const dvec2 weight = fract(texel);
        return hit.color *
               std::lerp(std::lerp(at(0, 0), at(1, 0), weight.x), std::lerp(at(0, 1), at(1, 1), weight.x), weight.y);
    });
}

TEST_F(TextureExample, PaintsTheRightHalvesRed) {
    demo.set("filter", "nearest").set("mode", "2");
    expect([](const Crossing& hit) { return hit.uv.x > 0.5 ? dvec3(1, 0, 0) : hit.color * checker(hit.uv); });
}

TEST_F(TextureExample, MarksEdgesWhiteAlongUAndYellowAlongV) {
    demo.set("filter", "nearest").set("mode", "3");
    expect([](const Crossing& hit) {
        if (checker(hit.uv + dvec2(1.0 / 256, 0)) != checker(hit.uv)) return dvec3(1);
        return checker(hit.uv + dvec2(0, 1.0 / 256)) != checker(hit.uv) ? dvec3(1, 1, 0) : hit.color * checker(hit.uv);
    });
}

struct ThreeLightsExample : WithContext {
    static constexpr double time = 2;
    static constexpr dvec3 night{0.04, 0.04, 0.06};
    static constexpr dvec3 mist{0.55, 0.6, 0.68};
    const Lens lens = looking({0.6, 1.5, 3}, {0, 0.45, 0}, {0, 1, 0}, 30);
    const Corners corners = corners_of(demos::teapot(), dmat4(1)) +
                            corners_of(shapes::plane(), glm::scale(dmat4(1), dvec3(30)), dvec3(0.35));
    RunningDemo demo{"three-lights"};

    dvec3 lit(const Crossing& hit) const {
        const dvec3 n = normalize(hit.front ? hit.normal : -hit.normal);
        dvec3 sum = night;
        for (double turn = 0; const dvec3 color : {dvec3(1, 0.3, 0.15), dvec3(0.15, 0.9, 0.45), dvec3(0.2, 0.35, 1)}) {
            const double t = angle(time) + glm::radians(60 + 120 * turn++);
            const dvec3 to_light = dvec3(1.4 * cos(t), 1.4, 1.4 * sin(t)) - hit.position;
            const dvec3 half = normalize(normalize(to_light) + normalize(lens.eye() - hit.position));
            sum += 2.8 * hit.color * color * std::max(dot(n, normalize(to_light)), 0.0) *
                   (1 + pow(std::max(dot(n, half), 0.0), 60)) / (1 + dot(to_light, to_light));
        }
        return sum;
    }
};

TEST_F(ThreeLightsExample, SumsTheLightsAtEveryPixel) {
    EXPECT_GT(agreement(demo.draw(size, time), 7, lens, corners, night, [&](const Crossing& hit) { return lit(hit); }),
              nearly_all);
}

TEST_F(ThreeLightsExample, FadesWithDistanceInFog) {
    const Shade fogged = [&](const Crossing& hit) {
        return mix(mist, lit(hit), exp(-square(0.2 * distance(hit.position, lens.eye()))));
    };
    EXPECT_GT(agreement(demo.set("fog", "on").draw(size, time), 7, lens, corners, mist, fogged), nearly_all);
}

TEST_F(ThreeLightsExample, ShowsWhatLiesBehindADiscardedFragment) {
    const auto first_kept = [&](dvec2 ndc) {
        for (const Crossing& hit : crossings(corners, lens.eye(), lens.ray(ndc)))
            if (hit.color.r < 1 || length(fract(hit.position * 10.0) - 0.5) >= 0.45) return lit(hit);
        return night;
    };
    EXPECT_GT(agreement(demo.set("discard", "on").draw(size, time), 7, first_kept), 0.99);
}

// At this size the eight layers are 400 by 160 pixels, and each lies 30 to the right of the last and 12 above it.
struct EarlyDepthExample : WithContext {
    static constexpr int layer = 400 * 160;
    static constexpr int overlap = (400 - 30) * (160 - 12);
    RunningDemo demo{"early-depth"};
    Image image;

    int runs() {
        image = demo.draw({800, 320});
        return parse_integer(split(demo.status(), ' ').front());
    }

    // All layers cover this pixel. The nearest is orange, and the farthest blue.
    bool nearest_shows() const { return image.at(400, 144).r > image.at(400, 144).b; }
};

TEST_F(EarlyDepthExample, AnEarlyTestRunsTheShaderOncePerCoveredPixel) {
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_EQ(runs(), 8 * layer - 7 * overlap);
    EXPECT_TRUE(nearest_shows());
    EXPECT_THAT(demo.status(), HasSubstr("25%"));
    const int gauge_end = 80 + 640 * (8 * layer - 7 * overlap) / (8 * layer);
    EXPECT_EQ(image.at(gauge_end - 2, 299).r, 255);
    EXPECT_LT(image.at(gauge_end + 2, 299).r, 128);
}

TEST_F(EarlyDepthExample, ALateTestRunsItForEveryLayerAndDrawsTheSame) {
    demo.set("early_tests", "off");
    EXPECT_EQ(runs(), 8 * layer);
    EXPECT_TRUE(nearest_shows());
    demo.set("layers", "3");
    EXPECT_EQ(runs(), 3 * layer);
}

TEST_F(EarlyDepthExample, AnEarlyTestSavesNothingFromFarToNearOrWithoutDepthWrites) {
    demo.set("order", "far-first");
    EXPECT_EQ(runs(), 8 * layer);
    EXPECT_TRUE(nearest_shows());
    demo.set("order", "near-first").set("depth_write", "off");
    EXPECT_EQ(runs(), 8 * layer);
    EXPECT_FALSE(nearest_shows());
}

TEST_F(EarlyDepthExample, TheShadersOwnDepthCountsOnlyInALateTest) {
    demo.set("frag_depth", "on");
    EXPECT_EQ(runs(), 8 * layer - 7 * overlap);
    EXPECT_TRUE(nearest_shows());
    demo.set("early_tests", "off");
    EXPECT_EQ(runs(), 8 * layer);
    EXPECT_FALSE(nearest_shows());
}

dmat4 moved(dvec3 by) {
    return glm::translate(dmat4(1), by);
}

dmat4 rotated(double degrees, dvec3 axis) {
    return glm::rotate(dmat4(1), glm::radians(degrees), axis);
}

struct FramesExample : WithContext {
    dmat4 sky = moved({0, 1.5, 4}) * rotated(-20, {1, 0, 0});
    dmat4 cube1 = moved({-1, 0, 0}) * rotated(-60, {0, 1, 0});
    dmat4 cube2 = moved({1, 0, 0}) * rotated(60, {0, 1, 0});
    RunningDemo demo{"frames"};

    const Input drag{.left_drag = {0.1f, -0.05f}, .right_drag = {0.05f, 0.025f}, .middle_drag = {0, -0.1f}};
    const dmat4 motion = moved({0.2, -0.1, -0.4}) * rotated(-9, {1, 0, 0}) * rotated(18, {0, 1, 0});

    static void apply(dmat4& o, const dmat4& m, dvec3 position, const dmat4& eye) {
        const dmat4 a = moved(position) * dmat4(dmat3(eye));
        o = a * m * inverse(a) * o;
    }

    static dvec3 lit(const Crossing& hit) {
        dvec3 sum(0);
        for (const dvec3 light : {dvec3(2, 5, 7), dvec3(-6, 4, -1)})
            sum += 0.6 * hit.color * std::max(dot(hit.normal, normalize(light - hit.position)), 0.0);
        return mix(1.055 * pow(sum, dvec3(1 / 2.4)) - 0.055, 12.92 * sum, lessThan(sum, dvec3(0.0031308)));
    }

    void press(int key) { demo.draw(size, 0, {.pressed = {key}}); }

    double seen_from(const dmat4& eye, const Input& input = {}) {
        const dmat4 half = glm::scale(dmat4(1), dvec3(0.5));
        const Corners corners = corners_of(shapes::box(), cube1 * half, {0.9, 0.05, 0.05}) +
                                corners_of(shapes::box(), cube2 * half, {0.05, 0.1, 0.9}) +
                                corners_of(shapes::plane(), glm::scale(moved({0, -1, 0}), dvec3(10)), {0.1, 0.95, 0.1});
        const Lens lens{eye, 60};
        return agreement(demo.draw(size, 0, input), 2, [&](dvec2 ndc) {
            for (const Crossing& hit : crossings(corners, lens.eye(), lens.ray(ndc)))
                if (hit.front) return lit(hit);
            return dvec3(128, 200, 255) / 255.0;
        });
    }
};

TEST_F(FramesExample, KeyVGoesRoundTheEyes) {
    for (const dmat4& eye : {sky, cube1, cube2, sky}) {
        EXPECT_GT(seen_from(eye), nearly_all) << demo.status();
        press('V');
    }
    EXPECT_THAT(demo.status(), HasSubstr("eye: cube1"));
}

TEST_F(FramesExample, ACubeMovesAboutItsCentreAlongTheEyesAxes) {
    press('O');
    for (int again = 0; again < 2; ++again) {
        apply(cube1, motion, cube1[3], sky);
        EXPECT_GT(seen_from(sky, drag), nearly_all);
    }
    demo.set("eye", "cube1").set("object", "cube2");
    apply(cube2, motion, cube2[3], cube1);
    EXPECT_GT(seen_from(cube1, drag), nearly_all);
    EXPECT_THAT(demo.status(), HasSubstr("frame: cube2-cube1"));
}

TEST_F(FramesExample, TheSkyCameraOrbitsTheWorldUntilKeyMMakesItTurnOnTheSpot) {
    apply(sky, inverse(motion), dvec3(0), sky);
    EXPECT_GT(seen_from(sky, drag), nearly_all);
    press('M');
    EXPECT_THAT(demo.status(), HasSubstr("frame: sky-sky"));
    sky = sky * inverse(motion);
    EXPECT_GT(seen_from(sky, drag), nearly_all);
}

TEST_F(FramesExample, ACubeThatIsTheEyeMovesByTheInverseAndIgnoresKeyM) {
    demo.set("eye", "cube2").set("object", "cube2");
    press('M');
    cube2 = cube2 * inverse(motion);
    EXPECT_GT(seen_from(cube2, drag), nearly_all);
    demo.set("eye", "sky").set("object", "sky");
    EXPECT_THAT(demo.status(), HasSubstr("frame: world-sky"));
}

TEST_F(FramesExample, ReopensWithWhatTheMouseHasMoved) {
    DemoSubject dragged(*find_demo("frames"), {});
    for (int object = 0; object < 3; ++object) {
        dragged.draw(size, 0, drag);
        dragged.draw(size, 0, {.pressed = {'O'}});
    }
    DemoSubject reopened(*find_demo("frames"), dragged.options(size, 0));
    EXPECT_EQ(read_image(reopened.draw(size, 0, {})).pixels, read_image(dragged.draw(size, 0, {})).pixels);
}

TEST_F(Examples, RefuseSenselessSettings) {
    const auto refusal = [](const char* name, const char* parameter, const char* value) {
        return error_of([&] { RunningDemo(name).set(parameter, value); });
    };
    EXPECT_THAT(refusal("alpha-triangle", "alpha", "1.5"), HasSubstr("limit of 1"));
    EXPECT_THAT(refusal("transform", "fov", "180"), HasSubstr("limit of 179"));
    EXPECT_THAT(refusal("normals", "mode", "6"), HasSubstr("limit of 5"));
    EXPECT_THAT(refusal("texture", "mode", "0"), HasSubstr("above 0"));
    EXPECT_THAT(refusal("frames", "eye", "cube3"), HasSubstr("unknown choice"));
    EXPECT_THAT(refusal("curves", "level", "65"), HasSubstr("limit of 64"));
}

} // namespace
} // namespace lamina::test
