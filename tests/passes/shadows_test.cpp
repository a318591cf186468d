#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Shadows);

enum class Lit { unknown, yes, no };

// `unknown` for the background, and for faces that the light only grazes or that are turned away from it.
BasicImage<Lit> by_rays(const World& world, const Light& light, ivec2 size) {

    BasicImage<Lit> lit{size, {}};
    for (const std::optional<Hit>& hit : world.hits(size).pixels) {
        lit.pixels.push_back(Lit::unknown);
        if (!hit) continue;
        const dvec3 offset =
            light.kind == LightKind::directional ? -1e9 * dvec3(light.direction) : light.position - hit->position;
        const dvec3 to_light = normalize(offset);
        const bool in_cone = light.kind != LightKind::spot ||
                             dot(-to_light, normalize(dvec3(light.direction))) > std::cos(light.outer_cone - 0.02);
        if (in_cone && dot(hit->normal, to_light) > 0.02)
            lit.pixels.back() = world.clearance(*hit, to_light) > length(offset) ? Lit::yes : Lit::no;
    }
    return lit;
}

bool near_an_edge(const BasicImage<Lit>& lit, int x, int y) {
    for (int dy = -2; dy <= 2; ++dy)
        for (int dx = -2; dx <= 2; ++dx)
            if (lit.at(x + dx, y + dy) != lit.at(x, y)) return true;
    return false;
}

// Each light has one colour channel. A pixel agrees if it has over 90% or under 10% of the unshadowed light.
void expect_agreement_with_rays(const World& world, Pipeline& pipeline) {
    const ivec2 size(640, 360);
    Renderer renderer(world.scene());
    const FloatImage shadowed = floats(renderer, pipeline, world.camera, size);
    pipeline.disable("shadows");
    const FloatImage open = floats(renderer, pipeline, world.camera, size);
    for (int channel = 0; const Light& light : world.lights) {
        const BasicImage<Lit> lit = by_rays(world, light, size);
        std::map<Lit, dvec2> agreeing_of_all;
        for (int y = 2; y < size.y - 2; ++y) {
            for (int x = 2; x < size.x - 2; ++x) {
                const float share = shadowed.at(x, y)[channel] / open.at(x, y)[channel];
                if (!near_an_edge(lit, x, y))
                    agreeing_of_all[lit.at(x, y)] += dvec2(lit.at(x, y) == Lit::yes ? share > 0.9f : share < 0.1f, 1);
            }
        }
        for (const Lit kind : {Lit::yes, Lit::no}) {
            const dvec2 counts = agreeing_of_all[kind];
            fmt::print("{:.2f}% of {} {} pixels agree\n", 100 * counts.x / counts.y, counts.y,
                       kind == Lit::yes ? "lit" : "shadowed");
            EXPECT_GT(counts.y, 1000);
            EXPECT_GT(counts.x / counts.y, 0.985);
        }
        ++channel;
    }
}

World yard_under(std::initializer_list<vec3> directions) {
    World world = yard();
    for (const vec3 direction : directions)
        world.lights.push_back(
            {.kind = LightKind::directional, .color = mat3(1)[count_of(world.lights)], .direction = direction});
    return world;
}

TEST_P(Shadows, OfAHighSunAgreeWithRays) {
    expect_agreement_with_rays(yard_under({{0.35f, -1, 0.2f}}), pipeline);
}

TEST_P(Shadows, OfALowSunAgreeWithRays) {
    expect_agreement_with_rays(yard_under({{1, -0.17f, 0.35f}}), pipeline);
}

TEST_P(Shadows, OfSeveralSunsAgreeWithRays) {
    expect_agreement_with_rays(yard_under({{0, -1, 0}, {-0.8f, -0.4f, 1}, {1, -0.6f, 0}}), pipeline);
}

TEST_P(Shadows, OfAPointLightAndOfNarrowAndWideSpotsAgreeWithRays) {
    World world = yard();
    world.lights = {
        {.color = {1, 0, 0}, .position = {0.1, 2.6, 2.3}, .shadows = true},
        {.kind = LightKind::spot,
         .color = {0, 1, 0},
         .position = {-5, 6, 5},
         .direction = {1, -1.2f, -1},
         .outer_cone = 0.6f,
         .shadows = true},
        {.kind = LightKind::spot, .color = {0, 0, 1}, .position = {3, 3.5, -2}, .outer_cone = 1.4f, .shadows = true}};
    expect_agreement_with_rays(world, pipeline);
}

TEST_P(Shadows, AreCastOnlyByTheLightsThatAsk) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.add(0, 0, place({0, 4, 0}));
    const auto center_with = [&](LightKind kind, float intensity) {
        scene.lights = {
            {.kind = kind, .color = {1, 0, 0}, .intensity = intensity, .position = {0, 5, 0}, .shadows = false},
            {.kind = kind, .color = {0, 1, 0}, .intensity = intensity, .position = {0, 5, 0}, .shadows = true},
            {.kind = kind, .color = {0, 0, 1}, .intensity = intensity, .position = {0, 5, 0}}};
        return center_of(floats(scene, pipeline, {9, 9})) * pi;
    };
    EXPECT_THAT(center_with(LightKind::directional, 1), IsNear(vec3(1, 0, 0), 0.01));
    EXPECT_THAT(center_with(LightKind::point, 25), IsNear(vec3(1, 0, 1), 0.01));
}

TEST_P(Shadows, OnAVastPlainAgreeWithRays) {
    World world = yard_under({{1, -0.6f, 0.35f}});
    world.solids[0].half = {500, 0.25, 500};
    world.camera.eye = {3, 1.7, 8};
    expect_agreement_with_rays(world, pipeline);
}

TEST_P(Shadows, OfADistantCameraAgreeWithRays) {
    World world = yard_under({{1, -0.6f, 0.35f}});
    world.camera = {.eye = {100, 90, 180}, .fov = 2.5};
    expect_agreement_with_rays(world, pipeline);
}

TEST_P(Shadows, OfOneBilinearCascadeAgreeWithRays) {
    pipeline.set("shadows.cascades", "1");
    pipeline.set("shadows.filter", "bilinear");
    expect_agreement_with_rays(yard_under({{1, -0.6f, 0.35f}}), pipeline);
}

// A parallel camera moved by whole pixels must see the very same shadows, shifted.
TEST_P(Shadows, HoldStillAsTheCameraMoves) {
    World world = yard_under({{1, -0.6f, 0.35f}});
    pipeline.set("shadows.size", "256");
    Renderer renderer(world.scene());
    Camera camera{.eye = {0, 3, 0}, .up = {0, 0, -1}, .orthographic_height = 4};
    const FloatImage before = floats(renderer, pipeline, camera, {100, 100});
    camera.eye.x = camera.target.x = 3 * 0.04;
    const FloatImage after = floats(renderer, pipeline, camera, {100, 100});
    int changed = 0;
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 97; ++x)
            changed += std::abs(after.at(x, y).r - before.at(x + 3, y).r) > 0.004f ? 1 : 0;
    EXPECT_LT(changed, 10);
}

// The sheet is outside the picture, and faces away from the sun. Its left half is cut out.
TEST_P(Shadows, FallFromUnseenSheetsButNotFromTheirHoles) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    Material half_cut{.alpha_mode = AlphaMode::mask};
    half_cut.base_color_map = {scene.add(Image{{2, 1}, {glm::u8vec4(0), glm::u8vec4(255)}}),
                               {.magnify = gl::Filter::nearest}};
    scene.add(0, scene.add(half_cut), place({0, 5, 5}, dvec3(1), 180, {1, 0, 0}));
    scene.lights = {{.kind = LightKind::directional, .intensity = pi * std::sqrt(2.f), .direction = {0, -1, -1}}};
    const FloatImage drawn = floats(scene, pipeline, {40, 40});
    EXPECT_NEAR(drawn.at(10, 20).r, 1, 0.01);
    EXPECT_NEAR(drawn.at(30, 20).r, 0, 0.01);
}

} // namespace
} // namespace lamina::test
