// The showcase: a round cloister at night, with a galaxy of small lights turning over its floor.
#include "props.hpp"
#include "textures.hpp"

#include <lamina/app/demo.hpp>
#include <lamina/base/random.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina::demos {
namespace {

constexpr int bays = 20;
constexpr double arcade_radius = 11;
constexpr double wall_radius = 14.5;
constexpr double column_height = 3.4;
constexpr double cornice_height = 5.6;
constexpr vec3 stone{0.62f, 0.58f, 0.52f};

// A place in bay `bay`, `radius` from the middle, with +z pointing outwards.
dmat4 around(double bay, double radius, double height = 0) {
    return place({0, height, 0}, dvec3(1), 360 * bay / bays) * place({0, 0, radius});
}

// A lathed ring whose stones are about as large as those of the arches.
Mesh ring(const std::vector<vec2>& profile) {
    Mesh mesh = shapes::lathe(profile, 4 * bays);
    for (size_t i = 0; i < mesh.uvs.size(); ++i)
        mesh.uvs[i] = {mesh.uvs[i].x * 30, -mesh.positions[i].y / 3};
    return mesh;
}

// Phong's model, beside the others' pbr in one G-buffer.
Material glazed(vec3 color) {
    return {.shading = Shading::phong, .base_color = vec4(color, 1), .specular = vec3(1.5f), .shininess = 120};
}

void add_cloister(Scene& scene) {
    const size_t marble = add_painted(scene, {.base_color = vec4(1), .roughness = 1}, 512, [](vec2 uv) {
        return marble_tiles(uv, {0.5f, 0.5f, 0.5f}, {0.22f, 0.22f, 0.24f});
    });
    const size_t masonry =
        add_painted(scene, {.base_color = vec4(1), .roughness = 1}, 512, [](vec2 uv) { return ashlar(uv, stone); });
    const size_t smooth = scene.add({.base_color = vec4(stone, 1), .roughness = 0.45f});
    const size_t glaze = scene.add(glazed({0.75f, 0.75f, 0.75f}));
    scene.add(scene.add(shapes::plane(11)), marble, place({0, 0, 0}, dvec3(wall_radius), 45));

    const double half_bay = arcade_radius * std::tan(pi / bays);
    const double span = half_bay - 0.33;
    const size_t pillar = scene.add(column());
    const size_t bridge = scene.add(arch((cornice_height - column_height) / span, 0.3 / span, 0.38 / span));
    const size_t block = scene.add(shapes::box());
    const size_t jar = scene.add(vase());
    for (int bay = 0; bay < bays; ++bay) {
        const dmat4 corner = around(bay + 0.5, std::hypot(arcade_radius, half_bay));
        scene.add(pillar, smooth, corner * place({0, 0.2, 0}, dvec3(4, column_height - 0.35, 4)));
        scene.add(block, smooth, corner * place({0, 0.1, 0}, {0.5, 0.1, 0.5}));
        scene.add(block, smooth, corner * place({0, column_height - 0.07, 0}, {0.44, 0.08, 0.44}));
        scene.add(bridge, masonry, around(bay, arcade_radius, column_height) * place({0, 0, 0}, dvec3(span)));
        scene.add(jar, glaze, around(bay, wall_radius - 0.9) * place({0, 0, 0}, dvec3(1.7)));
    }

    constexpr auto inner = static_cast<float>(arcade_radius - 0.3);
    constexpr auto outer = static_cast<float>(wall_radius);
    constexpr auto top = static_cast<float>(cornice_height);
    scene.add(scene.add(ring({{outer, top}, {outer, 0}})), masonry, dmat4(1));
    const std::vector<vec2> roof{{outer, top},
                                 {outer, top + 0.45f},
                                 {outer, top + 0.45f},
                                 {inner - 0.4f, top + 0.45f},
                                 {inner - 0.4f, top + 0.45f},
                                 {inner - 0.4f, top + 0.3f},
                                 {inner - 0.15f, top + 0.18f},
                                 {inner - 0.12f, top},
                                 {inner - 0.12f, top},
                                 {outer, top}};
    scene.add(scene.add(ring(roof)), smooth, dmat4(1));
}

void add_sculpture(Scene& scene) {
    const size_t basalt = scene.add({.base_color = {0.3f, 0.3f, 0.32f, 1}, .roughness = 0.35f});
    for (int step = 1; step <= 3; ++step) {
        const float radius = 3 - 0.6f * static_cast<float>(step);
        const Mesh disc = plinth(0.18f * static_cast<float>(step) / radius, 0.03f / radius);
        scene.add(scene.add(disc), basalt, place({0, 0, 0}, dvec3(radius)));
    }
    const size_t gold = scene.add({.base_color = {1, 0.74f, 0.32f, 1}, .metallic = 1, .roughness = 0.3f});
    scene.add(scene.add(knot(0.19)), gold, place({0, 2.25, 0}, dvec3(1.85), 12));

    // Balls of porcelain and of steel, for the lights to pass between.
    const size_t ball = scene.add(shapes::sphere(32));
    const size_t porcelain = scene.add(glazed(vec3(0.8f)));
    const size_t steel = scene.add({.base_color = {0.8f, 0.8f, 0.85f, 1}, .metallic = 1, .roughness = 0.32f});
    Random random(5);
    for (int i = 0; i < 26; ++i) {
        const double radius = random.between(0.28f, 0.6f);
        const dmat4 foot = around(0.381966 * bays * i, std::sqrt(14.0 + 3 * i));
        scene.add(ball, i % 3 == 0 ? steel : porcelain, foot * place({0, radius, 0}, dvec3(radius)));
    }

    // Bubbles of glass, which a G-buffer cannot hold: they are blended over it, lit by the same lists of lights.
    const size_t glass = scene.add({.base_color = {0.85f, 0.95f, 1, 0.4f},
                                    .roughness = 0.2f,
                                    .emission = {0.01f, 0.025f, 0.04f},
                                    .alpha_mode = AlphaMode::blend});
    for (const dvec4 bubble : {dvec4(-1.1, 0.6, 5.1, 0.6), dvec4(4.1, 0.75, 0.2, 0.75), dvec4(1.9, 0.5, 4.2, 0.5)})
        scene.add(ball, glass, place(bubble, dvec3(bubble.w)));
}

// A light that circles the vertical axis through `center`.
Light firefly(dvec3 center, float radius, float angle, float speed, vec3 color) {
    return {.color = color,
            .intensity = 0.3f,
            .position = center,
            .range = 1.3f,
            .bulb_radius = 0.022f,
            .orbit = {.u = {radius, 0, 0}, .v = {0, 0, radius}, .speed = speed, .phase = angle}};
}

void add_lights(Scene& scene) {
    Random random(2);
    const auto spread = [&](float width) { return random.between(-width, width) * random.between(0, 1); };

    // Three spiral arms, gold at the core and each of its own hue farther out.
    for (int i = 0; i < 1200; ++i) {
        const float out = std::sqrt(random.between(0.02f, 1));
        const auto arm = static_cast<float>(i % 3);
        const vec3 tip = rainbow(std::array{0.5f, 0.62f, 0.9f}[static_cast<size_t>(i % 3)] + spread(0.05f), 0.96f);
        const vec3 color = mix(rainbow(0.09f, 0.94f), tip, glm::smoothstep(0.2f, 0.5f, out));
        scene.lights.push_back(firefly({0, 0.42f + std::abs(spread(1.1f)), 0}, 1.6f + 8.4f * out + spread(0.5f),
                                       2 * pi / 3 * arm + 3.6f * out + spread(0.3f), -0.12f, color));
        if (i % 4 != 0) { // most are spot lights that shine on the floor
            Light& spot = scene.lights.back();
            spot.kind = LightKind::spot;
            spot.inner_cone = 0.7f;
            spot.outer_cone = 1.3f;
            spot.intensity *= 1.3f;
        }
    }
    // A helix about the sculpture.
    for (int i = 0; i < 168; ++i) {
        const float up = static_cast<float>(i) / 168;
        scene.lights.push_back(firefly({0, 0.8f + 3.8f * up, 0}, 1.3f + 1.2f * std::sin(pi * up) + spread(0.15f),
                                       7 * pi * up, 0.35f, rainbow(0.11f - 0.06f * up, 0.8f)));
        scene.lights.back().range = 2;
    }
    for (int bay = 0; bay < bays; ++bay) {
        // A garland winds up each column.
        const dvec3 foot = around(bay + 0.5, arcade_radius + 0.14)[3];
        const vec3 color = rainbow(0.72f + 0.22f * std::sin(2 * pi * static_cast<float>(bay) / 10), 0.95f);
        for (int i = 0; i < 32; ++i) {
            const float up = static_cast<float>(i) / 32;
            scene.lights.push_back(
                firefly(foot + dvec3(0, 0.5f + 4.3f * up, 0), 0.62f + 0.45f * up * up, 6 * pi * up, 0.8f, color));
        }
        // A spot light washes the wall behind each vase, and another the arch in front.
        const dmat4 wall = around(bay, wall_radius - 0.75, 5.2);
        scene.lights.push_back({.kind = LightKind::spot,
                                .color = rainbow(0.085f, 0.85f),
                                .intensity = 42,
                                .position = wall[3],
                                .direction = wall * dvec4(0, -1, 0.1, 0),
                                .range = 6.5f,
                                .inner_cone = 0.15f,
                                .outer_cone = 0.5f});
    }
    scene.lights.push_back({.kind = LightKind::directional,
                            .color = {0.45f, 0.6f, 1},
                            .intensity = 0.3f,
                            .direction = {0.6f, -0.75f, -0.35f}});
}

StagedScene many_lights() {
    Scene scene{.environment = {0.008f, 0.014f, 0.04f}};
    add_cloister(scene);
    add_sculpture(scene);
    add_lights(scene);
    scene.cameras = {{.name = "court", .eye = {1.6, 3.5, 9.9}, .target = {0, 1.55, 0}, .fov = 50},
                     {.name = "above", .eye = {0, 19, 13}, .target = {0, 0, 0.6}, .fov = 45}};
    return {.scene = std::move(scene),
            .settings = {"shadows.cascades=1", "bloom.strength=0.1", "exposure.compensation=-0.3"},
            .controls = {"transparency", "light_culling", "fxaa", "bloom.strength"}};
}
LAMINA_SCENE(many_lights, "many-lights", "Two thousand moving lights; the key P swaps deferred and forward");

} // namespace
} // namespace lamina::demos
