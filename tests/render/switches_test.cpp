#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

struct Switches : WithContext, testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, Switches, testing::ValuesIn(builtin_pipelines()), [](const auto& run) {
    std::string name = run.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

// Has a use for every pass.
Scene busy_scene() {
    Scene scene = yard().scene();
    scene.environment = vec3(0.5f);
    scene.panorama = std::make_shared<Panorama>(64, [](vec3 direction) { return direction * 0.4f + 0.6f; });
    scene.materials[10] = {.relief = Relief::displacement,
                           .height_scale = 0.4f,
                           .height_map = {scene.add(Image{{2, 1}, {glm::u8vec4(0), glm::u8vec4(255)}})}};
    scene.materials[11].transmission = 0.8f;
    scene.materials[14].clearcoat = 1;
    scene.materials[13].roughness = 0;
    scene.materials[12].shading = Shading::phong;
    Mesh billboard;
    add_billboard(billboard, {2, 2.5f, 5}, vec2(1));
    scene.add(scene.add(billboard), 1, dmat4(1));
    scene.materials[0].normal_map.image = scene.add(Image{{1, 1}, {{190, 128, 220, 255}}});
    scene.materials[15].alpha_mode = AlphaMode::blend;
    scene.lights = {daylight_sun(),
                    {.position = {3, 3, 5}, .range = 4, .bulb_radius = 0.3f},
                    {.intensity = 5, .position = {0, 3, 2}, .shadows = true}};
    return scene;
}

TEST_P(Switches, AnyPassOrAnySetOfPassesCanBeOff) {
    Scene scene = busy_scene();
    Pipeline pipeline = load_pipeline(GetParam());
    for (const char* key : {"shadows.size", "shadows.lamp_size"})
        pipeline.set(key, "256");
    pipeline.set("lightmap.samples", "2");
    pipeline.set("exposure.compensation", "0.3"); // or a well-lit scene would need none
    pipeline.enable("lightmap");
    pipeline.prepare(scene);
    Renderer renderer(scene);
    const auto draw = [&] { return picture(renderer, pipeline, scene.cameras[0], {96, 54}); };
    const Image usual = draw();
    for (Pipeline::Slot& slot : pipeline.slots) {
        const bool shows = renderer.why_idle(slot.name).empty() && slot.stage != Stage::culling;
        const bool was_enabled = std::exchange(slot.enabled, false);
        const double db = psnr(draw(), usual);
        EXPECT_TRUE(shows ? db < identical_db : db >= 70 || slot.name == "lod") << slot.name << ": " << db;
        slot.enabled = was_enabled;
        EXPECT_EQ(psnr(draw(), usual), identical_db) << slot.name;
    }
    Random random(9);
    for (int round = 0; round < 4; ++round) {
        for (Pipeline::Slot& slot : pipeline.slots)
            slot.enabled = round > 0 && random.between(0, 1) < 0.6f;
        EXPECT_GT(draw().at(0, 0).g, 50); // the background is always there
    }
}

using Idle = WithContext;

TEST_F(Idle, APassThatDidNotRunSaysWhy) {
    Scene scene = seen_from_above({});
    Renderer renderer(scene);
    picture(renderer, load_pipeline("forward-naive"), scene.cameras[0], {8, 8});
    EXPECT_EQ(renderer.why_idle("forward"), "");
    EXPECT_EQ(renderer.why_idle("ssao"), "needs 'depth', and 'depth_prepass' is off");
    EXPECT_EQ(renderer.why_idle("shadows"), "this frame has no use for it");
    floats(renderer, load_pipeline("forward"), scene.cameras[0], {8, 8});
    EXPECT_THAT(renderer.why_idle("bloom"), HasSubstr("nothing reads"));
}

} // namespace
} // namespace lamina::test
