// The three ways to mirror a scene: a probe, a second view, and rays through the depth buffer.
#include "support/rendering.hpp"

namespace lamina::test {
namespace {

using Mirrors = WithContext;

const Material chrome{.base_color = vec4(1), .metallic = 1, .roughness = 0};

bool is_red(vec4 color) {
    return color.r > 0.05f + 3 * color.g;
}

vec3 wall_color(dvec3 direction) {
    const dvec3 size = abs(direction);
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    return direction[axis] > 0 ? mat3(0.8f)[axis] + 0.1f : 0.9f - mat3(0.8f)[axis];
}

// A small chrome ball in a large room, each of whose walls has a colour of its own.
Scene ball_in_a_room() {
    Scene scene{.cameras = {{.eye = {1, 2, 3}, .orthographic_height = 0.2}}, .environment = vec3(1), .probe = dvec3(0)};
    scene.add(scene.add(shapes::sphere(96)), scene.add(chrome), place(dvec3(0), dvec3(0.1)));
    for (int wall = 0; wall < 6; ++wall) {
        const dvec3 outwards = dmat3(wall % 2 == 0 ? 1 : -1)[wall / 2];
        add_unlit(scene, shapes::box(), wall_color(outwards), place(outwards * 20.0, dvec3(10)));
    }
    return scene;
}

TEST_F(Mirrors, ACubemapAndItsParaboloidsShowTheWallThatEachRayMeets) {
    constexpr ivec2 size(96);
    const Scene scene = ball_in_a_room();
    const dmat3 axes = looking_along(-scene.cameras[0].eye);
    Pipeline pipeline = pipeline_of({"probe", "paraboloid", "gbuffer", "deferred"});
    const FloatImage from_halves = floats(scene, pipeline, size);
    pipeline.disable("paraboloid");
    const FloatImage from_cube = floats(scene, pipeline, size);
    std::set<std::tuple<float, float, float>> walls_seen;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const dvec2 on_ball = dvec2(x + 0.5, size.y - y - 0.5) * 2.0 / dvec2(size) - 1.0;
            if (length(on_ball) > 0.95) continue;
            const dvec3 ray = reflect(-axes[2], axes * dvec3(on_ball, std::sqrt(1 - dot(on_ball, on_ball))));
            if (largest(abs(ray)) < 0.8) continue; // near a corner of the room
            const vec3 wall = wall_color(ray);
            walls_seen.emplace(wall.r, wall.g, wall.b);
            ASSERT_THAT(from_cube.at(x, y), IsNear(wall, 0.02)) << x << ", " << y;
            ASSERT_THAT(from_halves.at(x, y), IsNear(from_cube.at(x, y), 0.02)) << x << ", " << y;
        }
    }
    EXPECT_EQ(walls_seen.size(), 6);
}

TEST_F(Mirrors, TheWatersImageLiesWhereGeometryPutsItAndHasNothingFromBelow) {
    constexpr ivec2 size(320, 180);
    constexpr double level = 7;
    const dvec3 ball(1.5, level + 1.2, -3);
    Scene scene{.cameras = {{.eye = {0, level + 1.5, 5}, .target = {0.5, level, 0}}},
                .environment = vec3(0.01f),
                .water = Water{.level = level, .attenuation_distance = 0.01f, .wave_height = 0, .foam = 0}};
    add_unlit(scene, shapes::sphere(), {1, 0, 0}, place(ball, dvec3(0.3)));
    add_unlit(scene, shapes::sphere(), {1, 0, 0}, place({-2, level - 0.6, 0}, dvec3(0.3)));
    for (const auto& [divisor, mode] :
         {std::pair("1", AlphaMode::opaque), {"2", AlphaMode::opaque}, {"1", AlphaMode::blend}}) {
        scene.materials[0].alpha_mode = mode;
        Pipeline pipeline = pipeline_of({"culling", "gbuffer", "planar_reflection", "deferred", "water"});
        pipeline.set("planar_reflection.divisor", divisor);
        const dvec2 image = centroid(floats(scene, pipeline, size), [](vec4 c) { return is_red(c) && c.r < 0.9f; });
        EXPECT_LT(distance(image, projected({ball.x, 2 * level - ball.y, ball.z}, scene.cameras[0], size)), 0.75);
    }
}

TEST_F(Mirrors, GlassTintsTheWatersImageOfWhatIsBehindIt) {
    constexpr ivec2 size(160, 90);
    const vec3 tint(0.8f, 0.4f, 0.2f);
    Scene scene{.cameras = {{.eye = {0, 1.5, 5}}},
                .environment = vec3(1),
                .water = Water{.attenuation_distance = 0.01f, .wave_height = 0, .foam = 0}};
    const Material glass{.base_color = vec4(tint, 1), .metallic = 0, .roughness = 0, .transmission = 1};
    scene.add(scene.add(shapes::plane()), scene.add(glass), place({0, 1.2, -3}, dvec3(0.8), 90, {1, 0, 0}));
    Pipeline pipeline = pipeline_of({"gbuffer", "planar_reflection", "deferred", "water"});
    pipeline.set("planar_reflection.divisor", "1");
    const FloatImage mirror = floats(scene, pipeline, size, "mirror");
    const ivec2 image = projected({0, -1.2, -3}, scene.cameras[0], size);
    constexpr float reflected = 0.04f;
    EXPECT_THAT(vec3(mirror.at(image.x, image.y) / mirror.at(5, image.y)), IsNear(tint + reflected, 0.01));
}

TEST_F(Mirrors, ScreenSpaceRaysFindTheImageThatGeometryGives) {
    constexpr ivec2 size(320, 180);
    Scene scene{.cameras = {{.eye = {0, 1.2, 5}}}, .environment = vec3(0.1f)};
    scene.add(scene.add(shapes::plane()), scene.add(chrome), place(dvec3(0), dvec3(5)));
    add_unlit(scene, shapes::plane(), {1, 0, 0}, place({0.8, 0.7, -1}, dvec3(0.4), 90, {1, 0, 0}));
    const auto image_with = [&](const Pipeline& pipeline) {
        FloatImage floor = floats(scene, pipeline, size);
        std::fill_n(floor.pixels.begin(), size.x * int(projected({0.8, 0, -1}, scene.cameras[0], size).y), vec4(0));
        return centroid(floor, is_red);
    };
    EXPECT_LT(distance(image_with(pipeline_of({"gbuffer", "deferred", "ssr"})),
                       projected({0.8, -0.7, -1}, scene.cameras[0], size)),
              1.5);
    EXPECT_TRUE(std::isnan(image_with(pipeline_of({"gbuffer", "deferred"})).x));
}

} // namespace
} // namespace lamina::test
