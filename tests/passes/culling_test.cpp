#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

using Culling = WithContext;

Camera random_camera(Random& random, int number) {
    return {.eye = random.between({-7, 0.05f, -7}, {7, 4, 7}),
            .target = random.between({-3, 0, -3}, {3, 2, 3}),
            .fov = random.between(15, 120),
            .orthographic_height = number % 4 == 3 ? random.between(2, 9) : 0,
            .near_plane = number % 3 == 2 ? 1.5 : 0};
}

int differing_pixels(const FloatImage& a, const FloatImage& b) {
    int count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
        count += largest(abs(vec3(a.pixels[i] - b.pixels[i]))) > 0.002f * largest(vec3(a.pixels[i])) + 1e-5f ? 1 : 0;
    return count;
}

TEST_F(Culling, ChangesNoPixelFromAnyCamera) {
    Scene scene = yard().scene();
    scene.objects[2].world_from_object *= place({}, {-1, 1, 1}, 20);
    scene.materials[4].double_sided = true;
    scene.materials[5] = {.base_color = vec4(0.1f), .alpha_mode = AlphaMode::mask}; // all hole, so it hides nothing
    scene.add(1, 0, place({0, 3, 0}, {3, 0.1, 6}));                                 // a roof
    scene.lights = {{.kind = LightKind::directional, .direction = {0.3f, -1, 0.2f}}};
    scene.environment = vec3(0.2f);
    const auto on_gpu = std::make_shared<GpuScene>(scene);
    Renderer culling(on_gpu);
    Renderer drawing_all(on_gpu);
    Pipeline with = load_pipeline("deferred");
    Pipeline without = load_pipeline("deferred");
    with.set("culling.occlusion", "on");
    without.disable("culling");
    Random random(11);
    for (int number = 0; number < 16; ++number) {
        const Camera camera = random_camera(random, number);
        const ivec2 size = number % 2 == 0 ? ivec2(403, 227) : ivec2(67, 41);
        // Where two faces meet at the very same depth, the order of drawing picks one.
        EXPECT_LE(differing_pixels(floats(culling, with, camera, size), floats(drawing_all, without, camera, size)), 3)
            << "camera " << number;
    }
}

// A sun sees no back face of a solid. It does see those of a room, and a lamp those of the solid that it is in.
TEST_F(Culling, KeepsTheBackFacesThatCastShadows) {
    for (const bool is_lamp : {false, true}) {
        Scene scene = seen_from_above({});
        Mesh shell = shapes::box(8);
        if (!is_lamp) std::ranges::reverse(shell.indices);
        scene.add(scene.add(shell), 0, is_lamp ? place({3, 3, 0}, dvec3(0.2)) : place({}, dvec3(30)));
        scene.lights = {{.kind = is_lamp ? LightKind::point : LightKind::directional,
                         .position = {3, 3, 0},
                         .direction = {0.3f, -1, 0.2f},
                         .shadows = true}};
        scene.environment = vec3(0);
        Pipeline pipeline = load_pipeline("deferred");
        pipeline.set("culling.occlusion", "on");
        EXPECT_THAT(center_of(floats(scene, pipeline, {64, 64})), IsNear(vec3(0), 1e-6)) << is_lamp;
        pipeline.disable("shadows");
        EXPECT_GT(center_of(floats(scene, pipeline, {64, 64})).x, 1e-3) << is_lamp;
    }
}

// What lies below a mirror's plane is cut away, so it hides nothing.
TEST_F(Culling, ChangesNoPixelOfAMirror) {
    Scene scene = yard().scene();
    scene.water = {.level = 0.5};
    scene.environment = vec3(1);
    Renderer renderer(scene);
    Pipeline with = pipeline_of({"culling", "gbuffer", "planar_reflection", "water"});
    with.set("culling.occlusion", "on");
    const auto mirror = [&](const Pipeline& pipeline) {
        return floats(renderer, pipeline, scene.cameras[0], {400, 226}, "mirror");
    };
    EXPECT_LE(differing_pixels(mirror(with), mirror(pipeline_of({"gbuffer", "planar_reflection", "water"}))), 3);
}

TEST_F(Culling, LeavesOutWhatIsOutsideTheViewOrHiddenAndSortsTheRest) {
    Scene scene = seen_from_above({});
    const size_t box = scene.add(shapes::box());
    scene.add(box, 0, place({5, 1, 0}, dvec3(0.2)));  // outside
    scene.add(box, 0, place({0, -1, 0}, dvec3(0.2))); // under the plane
    scene.add(box, 0, place({0, 1, 0}, dvec3(0.2)));
    Pipeline pipeline = load_pipeline("deferred");
    std::vector<uint32_t> listed;
    add_pass(pipeline, "spy", Stage::display, [&](Graph& graph) {
        const auto look = [&](StepContext& context) {
            listed.clear();
            for (const Draw& draw : context.draw_list("draws"))
                listed.push_back(draw.object);
        };
        graph.custom(look).reads("draws").updates("color");
    });
    pipeline.set("culling.occlusion", "off");
    picture(scene, pipeline, {64, 64});
    EXPECT_THAT(listed, testing::ElementsAre(3, 0, 2));
    pipeline.set("culling.occlusion", "on");
    picture(scene, pipeline, {64, 64});
    EXPECT_THAT(listed, testing::ElementsAre(3, 0));
}

TEST_F(Culling, OfLightsChangesNoPixelFromAnyCameraWithAnyGrid) {
    Scene scene = yard().scene();
    Random random(5);
    for (int i = 0; i < 150; ++i) {
        scene.lights.push_back({.kind = i % 2 == 0 ? LightKind::point : LightKind::spot,
                                .position = random.between({-9, -0.5f, -9}, {9, 3, 9}),
                                .direction = random.between(vec3(-1), vec3(1)),
                                .range = std::exp(random.between(-1, 2)),
                                .outer_cone = random.between(0.05f, 1.57f)});
    }
    const auto on_gpu = std::make_shared<GpuScene>(scene);
    Renderer culling(on_gpu);
    Renderer lighting_all(on_gpu);
    Pipeline with = load_pipeline("deferred");
    const Pipeline without = load_pipeline("deferred-naive");
    Renderer by_volumes(on_gpu);
    const Pipeline volumes = load_pipeline("deferred-volumes");
    for (int number = 0; number < 24; ++number) {
        with.set("light_culling.tile", std::to_string(1 + number * 5 % 40));
        with.set("light_culling.slices", std::to_string(1 + number * 13 % 70));
        const Camera camera = random_camera(random, number);
        const FloatImage expected = floats(lighting_all, without, camera, {163, 91});
        EXPECT_EQ(differing_pixels(floats(culling, with, camera, {163, 91}), expected), 0) << "camera " << number;
        EXPECT_EQ(differing_pixels(floats(by_volumes, volumes, camera, {163, 91}), expected), 0) << "camera " << number;
    }
}

} // namespace
} // namespace lamina::test
