#include "support/rendering.hpp"

namespace lamina::test {
namespace {

using Lod = WithContext;

constexpr ivec2 size(200);

TEST_F(Lod, ABallLosesTrianglesWithDistanceAndKeepsItsOutlineWithinTheError) {
    Scene scene{.environment = vec3(0.01f)};
    add_unlit(scene, shapes::sphere(128), vec3(1), dmat4(1));
    const Pipeline pipeline = pipeline_of({"lod", "gbuffer", "deferred"});
    pipeline.prepare(scene);
    Renderer renderer(scene);
    uint64_t before = triangle_count(scene);
    for (const double away : {3, 10, 40}) {
        const Camera camera{.eye = {0, 0, away}};
        const uint64_t now = triangles_drawn(renderer, pipeline, camera, size);
        EXPECT_LT(now, before * 2 / 3);
        before = now;
        const double radius = 100 * std::tan(std::asin(1 / away)) / std::tan(glm::radians(22.5));
        const FloatImage image = floats(renderer, pipeline, camera, size);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const double outside = length(dvec2(x, y) - 99.5) - radius;
                ASSERT_TRUE(std::abs(outside) < 1.5 || (image.at(x, y).r > 0.5f) == (outside < 0))
                    << away << ": " << outside;
            }
        }
    }
    EXPECT_EQ(triangles_drawn(renderer, pipeline, {.eye = {0, 0, 500}}, size), 0); // about a pixel across
}

} // namespace
} // namespace lamina::test
