#include "support/rendering.hpp"

#include <lamina/graph/frame.hpp>
#include <lamina/scene/solid.hpp>

namespace lamina::test {
namespace {

TEST(Shapes, FaceOutwardsAndEncloseTheirVolume) {
    const auto ring = [](double t) { return 2.0 * dvec3(std::cos(2 * pi * t), 0, std::sin(2 * pi * t)); };
    const std::vector<std::pair<Mesh, double>> solids{{shapes::box(), 8},
                                                      {shapes::sphere(96), 4 * pi / 3},
                                                      {shapes::lathe({{0, 0}, {1, 0}, {1, 0}, {0, 3}}, 96), pi},
                                                      {shapes::tube(ring, 0.5, {96, 96}), pi * pi}};
    for (const auto& [mesh, expected] : solids) {
        validate(mesh);
        double volume = 0;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const mat3 corners(mesh.positions[mesh.indices[i]], mesh.positions[mesh.indices[i + 1]],
                               mesh.positions[mesh.indices[i + 2]]);
            volume += determinant(corners) / 6;
            ASSERT_GE(dot(cross(corners[1] - corners[0], corners[2] - corners[0]), mesh.normals[mesh.indices[i]]),
                      -1e-7);
        }
        EXPECT_NEAR(volume / expected, 1, 0.005);
    }
}

TEST(Solids, AreClosedAndFaceOutwardsInEveryPiece) {
    const Mesh box = shapes::box(3); // whose faces share no vertices
    const auto with_second_box = [&](float scale) {
        Mesh both = box;
        for (const vec3 position : box.positions)
            both.positions.push_back(position * scale + 5.f);
        for (const uint32_t index : box.indices)
            both.indices.push_back(index + static_cast<uint32_t>(box.positions.size()));
        return is_solid(both.positions, both.indices);
    };
    EXPECT_TRUE(is_solid(box.positions, box.indices));
    EXPECT_FALSE(is_solid(box.positions, std::span(box.indices).subspan(3)));
    EXPECT_TRUE(with_second_box(0.1f));
    EXPECT_FALSE(with_second_box(-0.1f));
}

TEST(Staging, TheDefaultCameraSeesAllOfAnyModelAndLittleElse) {
    const Scene scene;
    for (const dvec3 extent : {dvec3(1), dvec3(100, 0, 1), dvec3(1e-5, 1e-3, 1e-5)}) {
        for (const ivec2 size : {ivec2(160, 90), ivec2(50, 200)}) {
            const Bounds bounds{dvec3(7), 7.0 + extent};
            const Frame frame(scene, {}, bounds, framing_camera(bounds, double(size.x) / size.y), size, 0);
            float outermost = 0;
            for (int corner = 0; corner < 8; ++corner) {
                const vec4 clip = frame.camera.clip_from_world() * vec4(frame.bounds.corner(corner), 1);
                outermost = std::max({outermost, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
                EXPECT_THAT(clip.z / clip.w, AllOf(testing::Gt(0), testing::Lt(1)));
            }
            EXPECT_THAT(outermost, AllOf(testing::Gt(0.85), testing::Lt(1)));
        }
    }
}

TEST(Staging, ScatteredLampsAreSeededMoveAndFillTheBounds) {
    const Bounds bounds{{10, 0, 0}, {40, 12, 18}};
    const std::vector<Light> lamps = with_scattered_lamps({}, bounds, 500);
    Bounds filled;
    for (const Light& lamp : lamps) {
        filled.add(lamp.position);
        EXPECT_NE(lamp.position_at(0), lamp.position_at(0.1));
    }
    EXPECT_THAT(filled.low, IsNear(bounds.low, 0.5));
    EXPECT_THAT(filled.high, IsNear(bounds.high, 0.5));
    EXPECT_EQ(lamps.at(499).position, with_scattered_lamps({}, bounds, 500).back().position);
}

TEST(Scenes, ALampAtTheCameraIsExposedForWhatItLights) {
    Scene scene = seen_from_above({});
    scene.lights = {{.intensity = 9 * pi, .position = scene.cameras[0].eye}}; // white gets a radiance of 1
    EXPECT_NEAR(std::log2(base_exposure(scene, bounds_of(scene))), 0, 2.1);
}

TEST(Scenes, MistakesAndLimitsAreNamed) {
    Scene scene = seen_from_above({});
    scene.add(0, 1, dmat4(1));
    EXPECT_EQ(error_of([&] { validate(scene); }), "object 1: its material does not exist");
    EXPECT_THAT(error_of([] { validate(std::vector<Light>(max_lamps + 1)); }), HasSubstr("past the limit of 100000"));
    EXPECT_EQ(error_of([] { validate(std::vector<Light>{{.intensity = -1}}); }),
              "light 0: its colour, intensity or range is negative");
}

} // namespace
} // namespace lamina::test
