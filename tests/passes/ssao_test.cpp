#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <numeric>

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Ssao);

constexpr double radius = 0.8;

double openness_by_rays(const World& world, const Hit& hit) {
    constexpr int rays = 96;
    const dmat3 hemisphere = looking_along(-hit.normal);
    int open = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const double area = (ray + 0.5) / rays; // equal areas on the disc are cosine-weighted on the hemisphere
        const double angle = ray * 2.39996323;
        const dvec3 direction(std::sqrt(area) * std::cos(angle), std::sqrt(area) * std::sin(angle),
                              std::sqrt(1 - area));
        open += world.clearance(hit, hemisphere * direction) > radius ? 1 : 0;
    }
    return static_cast<double>(open) / rays;
}

double correlation(const std::vector<dvec2>& pairs) {
    const dvec2 mean = std::accumulate(pairs.begin(), pairs.end(), dvec2(0)) / static_cast<double>(pairs.size());
    dmat3 sums(0);
    for (const dvec2 pair : pairs)
        sums += outerProduct(dvec3(pair - mean, 0), dvec3(pair - mean, 0));
    return sums[0][1] / std::sqrt(sums[0][0] * sums[1][1]);
}

TEST_P(Ssao, CorrelatesWithRayCastOcclusionAndLeavesOpenGroundAlone) {
    const World world = yard();
    pipeline.set("ssao.radius", std::to_string(radius));
    const FloatImage ao = floats(world.scene(), pipeline, {640, 360}, "ao");
    const auto hits = world.hits(ao.size);
    std::vector<dvec2> pairs;
    dvec2 open_ground(0);
    for (size_t i = 0; i < hits.pixels.size(); i += 7) {
        if (!hits.pixels[i]) continue;
        const dvec2 pair = pairs.emplace_back(ao.pixels[i].r, openness_by_rays(world, *hits.pixels[i]));
        if (pair.y == 1 && hits.pixels[i]->solid == world.solids.data()) open_ground += dvec2(pair.x, 1);
    }
    fmt::print("correlation {:.3f}, open ground {:.4f}\n", correlation(pairs), open_ground.x / open_ground.y);
    EXPECT_GT(correlation(pairs), 0.8);
    EXPECT_GT(open_ground.x / open_ground.y, 0.99);
}

TEST_P(Ssao, LeavesAPlaneOpenAtAGrazingAngleAndAnOddSize) {
    Scene scene = seen_from_above({});
    scene.cameras = {{.eye = {0.1, 0.01, 0.9}, .target = {0, 0, -1}}};
    for (const vec4 pixel : floats(scene, pipeline, {161, 91}, "ao").pixels)
        ASSERT_EQ(pixel.r, 1);
}

TEST_P(Ssao, PutsNoHaloAroundWhatFloatsFarInFront) {
    Scene scene = seen_from_above({});
    scene.add(scene.add(shapes::box()), 0, place({0, 1, 0}, dvec3(0.3)));
    pipeline.set("ssao.radius", "0.2");
    for (const vec4 pixel : floats(scene, pipeline, {90, 90}, "ao").pixels)
        ASSERT_GT(pixel.r, 0.99);
}

TEST_P(Ssao, DarkensTheEnvironmentsLightOnly) {
    Scene scene = yard().scene();
    convert_materials(scene, Shading::phong); // which has no bounces
    scene.lights = {{.kind = LightKind::directional, .color = {1, 0, 0}}};
    scene.environment = {0, 1, 0};
    const FloatImage ao = floats(scene, pipeline, {160, 90}, "ao");
    const FloatImage with = floats(scene, pipeline, {160, 90});
    pipeline.disable("ssao");
    const FloatImage without = floats(scene, pipeline, {160, 90});
    for (size_t i = 0; i < ao.pixels.size(); ++i)
        ASSERT_THAT(with.pixels[i], IsNear(without.pixels[i] * vec4(1, ao.pixels[i].r, 1, 1), 0.003));
}

} // namespace
} // namespace lamina::test
