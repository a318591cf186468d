// The scenes of the standard benchmark. Both are low and wide, so that lamps spread through them reach a surface. They
// differ in what decides between the architectures: the size of their triangles, and the cost of their materials.
#include "props.hpp"
#include "textures.hpp"

#include <lamina/app/demo.hpp>
#include <lamina/base/random.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina::demos {
namespace {

constexpr double half_width = 15;

// What costs every pipeline the same is kept cheap, since it would only hide their differences.
StagedScene staged_at_dusk(Scene scene, const Camera& camera) {
    scene.environment = {0.1f, 0.13f, 0.2f};
    scene.lights = {{.kind = LightKind::directional,
                     .color = {1, 0.8f, 0.6f},
                     .intensity = 2.2f,
                     .direction = normalize(vec3(-0.55f, -0.7f, -0.3f))}};
    scene.cameras = {camera};
    return {.scene = std::move(scene),
            .settings = {"shadows.cascades=1", "shadows.size=1024", "shadows.filter=bilinear"},
            .switches = {{"ssao", false}, {"bloom", false}},
            .controls = {"light_culling", "shadows", "fxaa"}};
}

void add_walls(Scene& scene, size_t material, double height) {
    Mesh wall = shapes::plane();
    for (vec2& uv : wall.uvs)
        uv *= vec2(2 * half_width, height) / 3.f;
    const size_t mesh = scene.add(wall);
    for (int side = 0; side < 4; ++side)
        scene.add(mesh, material,
                  place({0, 0, 0}, dvec3(1), 90 * side) *
                      place({0, height / 2, -half_width}, {half_width, 1, height / 2}, 90, {1, 0, 0}));
}

StagedScene hall() {
    constexpr int bays = 8;
    constexpr double pitch = 2 * half_width / bays;
    constexpr double column_height = 3.2;
    constexpr double height = 5.2;
    constexpr double span = pitch / 2 - 0.3;

    Scene scene;
    const Material white{.base_color = vec4(1), .roughness = 1};
    const size_t marble = add_painted(scene, white, 512, [](vec2 uv) {
        return marble_tiles(uv, {0.6f, 0.58f, 0.54f}, {0.26f, 0.24f, 0.24f});
    });
    const size_t masonry = add_painted(scene, white, 512, [](vec2 uv) { return ashlar(uv, {0.62f, 0.56f, 0.48f}); });
    const size_t stone = scene.add({.base_color = {0.66f, 0.62f, 0.56f, 1}, .roughness = 0.45f});
    const size_t bronze = scene.add({.base_color = {0.9f, 0.62f, 0.36f, 1}, .metallic = 1, .roughness = 0.4f});
    scene.add(scene.add(shapes::plane(12)), marble, place({0, 0, 0}, dvec3(half_width)));
    add_walls(scene, masonry, height);

    const size_t pillar = scene.add(column());
    const size_t bridge = scene.add(arch((height - column_height) / span, 0.28 / span, 0.3 / span));
    const size_t jar = scene.add(vase());
    const size_t sculpture = scene.add(knot(0.17));
    for (int row = 1; row < bays; ++row) {
        for (int bay = 0; bay < bays; ++bay) {
            const dvec3 corner(bay * pitch - half_width, 0, row * pitch - half_width);
            const dvec3 middle = corner + dvec3(pitch / 2, 0, 0);
            if (bay > 0) scene.add(pillar, stone, place(corner, {3.6, column_height, 3.6}));
            scene.add(bridge, masonry, place(middle + dvec3(0, column_height, 0), dvec3(span)));
            if ((row + bay) % 4 == 0)
                scene.add(sculpture, bronze, place(middle + dvec3(0, 0.72, 0), dvec3(0.7), 40 * row));
            else if ((row + bay) % 2 == 0)
                scene.add(jar, stone, place(middle, dvec3(1.2)));
        }
    }
    return staged_at_dusk(std::move(scene), {.eye = {-2.5, 1.9, 14}, .target = {0.6, 1.8, 0}, .fov = 55});
}
LAMINA_SCENE(hall, "hall", "The benchmark's scene of small triangles and textures; try it with --lights 256");

StagedScene blocks() {
    constexpr int side = 9;
    constexpr double pitch = 2 * half_width / side;

    Scene scene;
    const size_t plaster = scene.add({.base_color = {0.6f, 0.6f, 0.6f, 1}, .roughness = 0.6f});
    scene.add(scene.add(shapes::plane()), plaster, place({0, 0, 0}, dvec3(half_width)));
    add_walls(scene, plaster, 4);
    const size_t box = scene.add(shapes::box());
    Random random(3);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const vec3 color = 0.75f * rainbow(random.between(0, 1), 0.35f);
            const dvec3 half = random.between({0.5f, 0.2f, 0.5f}, {1, 1.3f, 1});
            const dvec3 middle((column + 0.5) * pitch - half_width, half.y, (row + 0.5) * pitch - half_width);
            scene.add(box, scene.add({.base_color = vec4(color, 1)}), place(middle, half, random.between(0, 90)));
        }
    }
    return staged_at_dusk(std::move(scene), {.eye = {-9, 10, 13}, .target = {-2, 0, 3}, .fov = 45});
}
LAMINA_SCENE(blocks, "blocks", "The benchmark's scene of large, plain triangles; try it with --lights 256");

} // namespace
} // namespace lamina::demos
