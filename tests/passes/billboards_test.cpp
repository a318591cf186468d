#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Billboards);

void add_one(Scene& scene, const Material& material, vec3 position, vec2 size, bool upright) {
    Mesh mesh;
    add_billboard(mesh, position, size, vec4(1), upright);
    scene.add(scene.add(mesh), scene.add(material), dmat4(1));
}

// In pixels from the top left.
Bounds red_area(const FloatImage& image) {
    Bounds bounds;
    for (int y = 0; y < image.size.y; ++y)
        for (int x = 0; x < image.size.x; ++x)
            if (image.at(x, y).r > 0.5f) bounds.add(Bounds{{x, y, 0}, {x + 1, y + 1, 0}});
    return bounds;
}

TEST_P(Billboards, KeepTheirSizeAndFaceEveryCamera) {
    for (const dvec3 eye : {dvec3(0, 0, 5), dvec3(-3, 4, 0), dvec3(2, -2, -2), dvec3(0, 8, 0.01)}) {
        Scene scene{.cameras = {{.eye = eye, .fov = 90}}};
        add_one(scene, {.shading = Shading::unlit, .base_color = vec4(1)}, vec3(0), {1.5f, 1}, false);
        scene.objects[0].world_from_object = place({}, dvec3(2), 40, {1, 1, 0});
        const Bounds seen = red_area(floats(scene, pipeline, {200, 200}));
        EXPECT_THAT(seen.extent(), IsNear(dvec3(3, 2, 0) * 100.0 / length(eye), 1));
        EXPECT_THAT(seen.center(), IsNear(dvec3(100, 100, 0), 0.6));
    }
}

TEST_P(Billboards, ThatAreUprightStandOnTheirFootAndOnlyTurnAboutIt) {
    for (const dvec3 eye : {dvec3(0, 0, 5), dvec3(-3, 4, 0), dvec3(2, 1, -2)}) {
        Scene scene{.cameras = {{.eye = eye, .orthographic_height = 8}}};
        Material top_half{.shading = Shading::unlit, .base_color = vec4(1), .alpha_mode = AlphaMode::mask};
        top_half.base_color_map = {scene.add(Image{{1, 2}, {glm::u8vec4(255), glm::u8vec4(0)}}),
                                   {.magnify = gl::Filter::nearest}};
        add_one(scene, top_half, vec3(0), {2, 3}, true);
        const double foreshortened = std::hypot(eye.x, eye.z) / length(eye);
        const Bounds seen = red_area(floats(scene, pipeline, {200, 200}));
        EXPECT_THAT(seen.low, IsNear(dvec3(75, 100 - 75 * foreshortened, 0), 1));
        EXPECT_THAT(seen.high, IsNear(dvec3(125, 100 - 37.5 * foreshortened, 0), 1));
    }
}

TEST_P(Billboards, AreLitAndCastAShadowButNotOnThemselves) {
    const Material white{.shading = Shading::phong, .base_color = vec4(1)};
    Scene scene = seen_from_above(white);
    add_one(scene, white, {-0.5f, 0, 0}, {0.4f, 1}, true);
    scene.lights = {{.kind = LightKind::directional, .intensity = pi * std::sqrt(2.f), .direction = {1, -1, 0}}};
    scene.cameras[0].eye.z = 0.1;
    const FloatImage above = floats(scene, pipeline, {100, 100});
    EXPECT_NEAR(above.at(70, 50).r, 0, 0.01); // the shadow ends at x = 0.5, and is 0.4 wide
    EXPECT_NEAR(above.at(80, 50).r, 1, 0.01);
    EXPECT_NEAR(above.at(50, 63).r, 1, 0.01);

    scene.cameras = {{.eye = {-1.5, 0.6, 2}, .target = {-0.5, 0.6, 0}, .orthographic_height = 0.3}};
    const FloatImage shadowed = floats(scene, pipeline, {20, 20});
    pipeline.disable("shadows");
    const FloatImage open = floats(scene, pipeline, {20, 20});
    EXPECT_GT(center_of(open).r, 0.5);
    for (size_t i = 0; i < open.pixels.size(); ++i)
        ASSERT_NEAR(shadowed.pixels[i].r, open.pixels[i].r, 0.01);
}

TEST_P(Billboards, ThatBlendAreSortedAndFadeNearWhatIsBehindThem) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0, 0, 1, 1}});
    Mesh particles;
    add_billboard(particles, {0, 2, 0}, vec2(1), {1, 0, 0, 0.5f});
    add_billboard(particles, {0, 0.125f, 0}, vec2(1), {0, 1, 0, 1}); // a quarter of the way through its fade
    scene.add(scene.add(particles),
              scene.add({.shading = Shading::unlit, .base_color = vec4(1), .alpha_mode = AlphaMode::blend}), dmat4(1));
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.5f, 0.125f, 0.375f), 0.01));
}

TEST_P(Billboards, LikeGlassAreLitByTheCulledLamps) {
    Scene scene =
        seen_from_above({.shading = Shading::phong, .base_color = {1, 1, 1, 0.5f}, .alpha_mode = AlphaMode::blend});
    scene.lights = {{.intensity = pi, .position = {0, 1, 0}, .range = 2}};
    EXPECT_NEAR(center_of(floats(scene, pipeline, {99, 99})).r, 0.5 * (1 - 1 / 16.0), 0.005);
}

} // namespace
} // namespace lamina::test
