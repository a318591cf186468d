#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

using Visibility = WithContext;

// Two-sided, textured and coloured, some mirrored, from slivers to triangles that reach behind the eye.
Scene shards() {
    Scene scene{.lights = {daylight_sun()}, .environment = vec3(0.5f)};
    Random random(2);
    Image noise{{8, 8}, std::vector<glm::u8vec4>(64)};
    for (glm::u8vec4& texel : noise.pixels)
        texel = vec4(random.between(vec3(0), vec3(255)), 255);
    scene.add(Material{.double_sided = true, .base_color_map = {scene.add(noise)}});
    scene.add(Material{.shading = Shading::phong, .double_sided = true});
    for (size_t i = 0; i < 40; ++i) {
        Mesh mesh = shapes::plane(1, 1 + static_cast<int>(i % 3) * 9);
        for (const vec2 uv : mesh.uvs)
            mesh.colors.emplace_back(uv, 1, 1);
        const dvec3 scale = exp(random.between(vec3(-3), vec3(1.5f))) * vec3(i % 4 == 0 ? -1 : 1, 1, 1);
        scene.add(
            scene.add(mesh), i % 2,
            place(random.between(vec3(-3), vec3(3)), scale, random.between(0, 360), random.between(vec3(-1), vec3(1))));
    }
    return scene;
}

TEST_F(Visibility, InterpolatesAsTheRasteriserDoesFromAnyCameraWithOrWithoutCulling) {
    const auto scene = std::make_shared<GpuScene>(shards());
    Renderer rasterising(scene);
    Renderer rebuilding(scene);
    const Pipeline forward = pipeline_of({"forward"});
    Pipeline visibility = pipeline_of({"culling", "triangle_ids", "visibility"});
    Random random(6);
    for (int number = 0; number < 12; ++number) {
        visibility.set("culling.occlusion", number % 2 == 0 ? "on" : "off");
        number % 3 == 0 ? visibility.disable("culling") : visibility.enable("culling");
        const Camera camera{.eye = random.between(vec3(-4), vec3(4)),
                            .fov = random.between(30, 120),
                            .orthographic_height = number % 4 == 3 ? 5.0 : 0};
        EXPECT_GT(psnr(picture(rebuilding, visibility, camera, {211, 157}),
                       picture(rasterising, forward, camera, {211, 157})),
                  50)
            << number;
    }
}

IN_EACH_RENDERER(ManyLamps);

TEST_P(ManyLamps, SixtyFiveThousandSmallOnesGiveTheSumOfTheirFormulas) {
    constexpr int side = 256;
    constexpr double height = 0.01;
    constexpr double range = 0.02;
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    Random random(8);
    for (int i = 0; i < side * side; ++i) {
        const dvec2 spot = (dvec2(ivec2(i % side, i / side)) + 0.5) * (2.0 / side) - 1.0;
        scene.lights.push_back({.color = random.between(vec3(0), vec3(1)),
                                .intensity = 1e-4f,
                                .position = {spot.x, height, spot.y},
                                .range = float(range)});
    }
    pipeline.set("light_culling.tile", "8");
    const FloatImage image = floats(scene, pipeline, {160, 160});
    for (int pixel = 0; pixel < 160 * 160; pixel += 97) {
        const dvec2 spot = (dvec2(ivec2(pixel % 160, pixel / 160)) + 0.5) / 80.0 - 1.0;
        dvec3 sum(0);
        for (const Light& lamp : scene.lights)
            if (const double away = distance(lamp.position, {spot.x, 0, spot.y}); away < range)
                sum += dvec3(lamp.color) * (1e-4 * (1 - std::pow(away / range, 4)) * height / std::pow(away, 3) / pi);
        ASSERT_THAT(image.pixels[static_cast<size_t>(pixel)], IsNear(sum, 0.01 * largest(sum))) << pixel;
    }
}

} // namespace
} // namespace lamina::test
