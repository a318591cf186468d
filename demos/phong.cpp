// Phong's model on a still life: five balls whose exponent grows from left to right, under one light of each kind.
#include "props.hpp"
#include "teapot.hpp"
#include "textures.hpp"

#include <lamina/app/demo.hpp>
#include <lamina/base/error.hpp>
#include <lamina/scene/lettering.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

#include <array>

namespace lamina::demos {
namespace {

Material glossy(vec3 color, float specular, float shininess) {
    return {
        .shading = Shading::phong, .base_color = vec4(color, 1), .specular = vec3(specular), .shininess = shininess};
}

void add_room(Scene& scene) {
    const size_t tiles = add_painted(scene, glossy(vec3(1), 0.08f, 60), 512, [](vec2 uv) {
        return marble_tiles(uv, {0.75f, 0.7f, 0.62f}, {0.16f, 0.2f, 0.25f});
    });
    scene.add(scene.add(shapes::plane(7)), tiles, place({0, 0, 0}, dvec3(9), 45));

    // A curtain, in folds of uneven depth.
    const Mesh curtain = shapes::surface({360, 6}, [](dvec2 uv) {
        const double x = 16 * (uv.x - 0.5);
        const double fold = 0.12 * sin(9 * x + 1.6 * sin(2.3 * x + uv.y)) + 0.06 * sin(3.7 * x - uv.y);
        return dvec3(x, 5.5 * uv.y, -3.2 + 0.045 * x * x + fold * (1 - 0.4 * uv.y));
    });
    Material velvet = glossy({0.13f, 0.27f, 0.38f}, 0.02f, 5);
    velvet.double_sided = true;
    scene.add(scene.add(curtain), scene.add(velvet), dmat4(1));
}

void add_things(Scene& scene) {
    const size_t ivory = scene.add(glossy({0.7f, 0.66f, 0.58f}, 0.05f, 30));
    const size_t ball = scene.add(shapes::sphere(64));
    const size_t block = scene.add(shapes::box());
    const size_t ink = scene.add(glossy(vec3(0.01f), 0, 1));
    const std::array<vec3, 5> colors{{{0.6f, 0.03f, 0.03f},
                                      {0.75f, 0.25f, 0.02f},
                                      {0.1f, 0.42f, 0.06f},
                                      {0.02f, 0.2f, 0.6f},
                                      {0.25f, 0.04f, 0.45f}}};
    for (float step = 0; const vec3 color : colors) {
        const dvec3 foot(1.08 * (step - 2), 0, 1.3 - 0.13 * square(step - 2));
        const float exponent = 4 * std::pow(3.f, step);
        scene.add(block, ivory, place(foot + dvec3(0, 0.1, 0), {0.36, 0.1, 0.36}));
        scene.add(scene.add(lettering(fmt::format("p={:.0f}", exponent))), ink,
                  place(foot + dvec3(0, 0.05, 0.363), dvec3(0.1)));
        const size_t paint = scene.add(glossy(color, 0.12f * std::exp2(0.7f * step), exponent));
        scene.add(ball, paint, place(foot + dvec3(0, 0.61, 0), dvec3(0.42)));
        ++step;
    }

    scene.add(scene.add(plinth(1.35f, 0.04f)), ivory, place({0, 0, -0.9}, dvec3(0.8)));
    Material brass = glossy({0.42f, 0.24f, 0.05f}, 0, 40);
    brass.specular = {0.9f, 0.68f, 0.3f};
    scene.add(scene.add(teapot()), scene.add(brass), place({0, 1.08, -0.9}, dvec3(1.25), -12));

    const size_t jar = scene.add(vase());
    scene.add(jar, scene.add(glossy({0.7f, 0.72f, 0.75f}, 0.5f, 160)), place({-2.25, 0, -1}, dvec3(1.95)));
    scene.add(jar, scene.add(glossy({0.42f, 0.05f, 0.03f}, 0.5f, 90)), place({2.25, 0, -1}, dvec3(1.95)));
}

StagedScene phong() {
    Scene scene{.environment = {0.17f, 0.19f, 0.24f}};
    add_room(scene);
    add_things(scene);
    scene.lights = {{.kind = LightKind::directional,
                     .color = {1, 0.9f, 0.76f},
                     .intensity = 3.2f,
                     .direction = {0.62f, -0.8f, -0.5f}},
                    {.color = {0.15f, 0.6f, 1},
                     .intensity = 12,
                     .position = {0, 1.55, 0.3},
                     .range = 9,
                     .bulb_radius = 0.06f,
                     .orbit = {.u = {3.2f, 0, 0}, .v = {0, 0.1f, 0.5f}, .speed = 0.6f, .phase = 2.6f}},
                    {.kind = LightKind::spot,
                     .color = {1, 0.5f, 0.2f},
                     .intensity = 620,
                     .position = {-1.5, 2.7, 8},
                     .direction = {0.17f, -0.115f, -1},
                     .range = 30,
                     .inner_cone = 0.125f,
                     .outer_cone = 0.14f,
                     .shadows = true}};
    scene.cameras = {{.name = "front", .eye = {0.5, 2.3, 7.4}, .target = {0, 1.1, 0}, .fov = 30}};
    return {.scene = std::move(scene),
            .pipeline = "forward",
            .settings = {"ssao.radius=0.4", "exposure.compensation=0.6"},
            .controls = {"blinn"}};
}
LAMINA_SCENE(phong, "phong", "Ambient, diffuse and specular light from a sun, a point light and a spot light");

} // namespace
} // namespace lamina::demos
