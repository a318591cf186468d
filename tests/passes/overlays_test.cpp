// What comes after the picture is finished: the lens, the map and wires.
#include "support/rendering.hpp"

#include <lamina/scene/staging.hpp>

namespace lamina::test {
namespace {

using Overlays = WithContext;

constexpr ivec2 size(400, 300);

FloatImage shown(const Scene& scene, const Pipeline& pipeline) {
    const Image image = picture(scene, pipeline, size);
    FloatImage levels{size, {}};
    for (const glm::u8vec4 pixel : image.pixels)
        levels.pixels.emplace_back(pixel);
    return levels;
}

Pipeline with_lens(const char* distortion, const char* fringes, const char* vignette) {
    Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "tonemap", "lens"});
    pipeline.set("lens.distortion", distortion);
    pipeline.set("lens.fringes", fringes);
    pipeline.set("lens.vignette", vignette);
    return pipeline;
}

TEST_F(Overlays, TheLensMovesAPointAsBrownsModelSaysAndItsColoursApart) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0, 0, 0, 1}});
    scene.objects[0].world_from_object = place(dvec3(0), dvec3(2));
    scene.environment = vec3(1);
    add_unlit(scene, shapes::sphere(), vec3(1), place({0.8, 0, -0.6}, dvec3(0.03)));
    const auto radius_of = [&](const Pipeline& pipeline, int channel) { // 1 in a corner
        return distance(centroid(shown(scene, pipeline), [&](vec4 color) { return color[channel] > 128; }),
                        {200, 150}) /
               250;
    };
    const double bent = radius_of(with_lens("0.3", "0", "0"), 1);
    EXPECT_NEAR(bent * (1 + 0.3 * bent * bent) / 1.3, 0.6, 0.002);
    EXPECT_NEAR(radius_of(with_lens("0", "0.05", "0"), 0), 0.6 / 0.95, 0.002);
    EXPECT_NEAR(radius_of(with_lens("0", "0.05", "0"), 2), 0.6 / 1.05, 0.002);
}

TEST_F(Overlays, TheVignetteTakesItsShareOfTheLightFromTheCorners) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    scene.environment = vec3(1);
    const FloatImage image = shown(scene, with_lens("0", "0", "0.5"));
    EXPECT_NEAR(std::pow(image.at(0, 0).g / image.at(200, 150).g, 2.2), 0.5, 0.04);
}

TEST_F(Overlays, TheMapShowsWhatIsAheadAboveItsMiddleAndLeavesTheRestAlone) {
    Scene scene{.cameras = {{.eye = {5, 2, 5}, .target = {9, 1, 5}}}, .environment = vec3(1)};
    add_unlit(scene, shapes::plane(), vec3(0.2f), place(dvec3(0), dvec3(30)));
    add_unlit(scene, shapes::box(), {1, 0, 0}, place({-1, 1, 9})); // 6 behind, and 4 to the right
    Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "tonemap", "minimap"});
    pipeline.set("minimap.range", "10");
    pipeline.set("minimap.size", "0.4");
    const FloatImage with = shown(scene, pipeline);
    pipeline.disable("minimap");
    FloatImage change = shown(scene, pipeline);
    std::ranges::transform(change.pixels, with.pixels, change.pixels.begin(), std::minus());

    const dvec2 middle(10 + 60, 300 - 10 - 60);
    EXPECT_LT(distance(centroid(with, [](vec4 color) { return color.r > 2 * color.g; }), middle + dvec2(4, 6) * 6.0),
              1);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            ASSERT_TRUE(distance(dvec2(x, y) + 0.5, middle) < 61 || change.at(x, y) == vec4(0)) << x << ", " << y;
}

std::vector<std::string> last_names(const Pipeline& pipeline, size_t count) {
    std::vector<std::string> names;
    for (const Pipeline::Slot& slot : std::span(pipeline.slots).last(count))
        names.push_back(slot.name);
    return names;
}

TEST_F(Overlays, APassThatReadsDepthGoesBeforeTheLensAndAddedPassesKeepTheirOrder) {
    const Scratch scratch;
    const auto reading = [&](const std::string& name, const char* resource) {
        return scratch.write(name + ".frag", fmt::format("uniform sampler2D {0};\nin vec2 uv;\nout vec4 out_color;\n"
                                                         "void main() {{ out_color = texture({0}, uv); }}",
                                                         resource));
    };
    Pipeline pipeline = load_pipeline("game");
    pipeline.add({reading("tint", "color")});
    EXPECT_THAT(last_names(pipeline, 3), testing::ElementsAre("lens", "minimap", "tint"));
    pipeline.add({reading("grain", "color"), "lens"});
    pipeline.add({reading("outline", "depth")});
    pipeline.enable("wireframe");
    EXPECT_THAT(last_names(pipeline, 6),
                testing::ElementsAre("tint", "outline", "wireframe", "lens", "grain", "minimap"));
}

TEST_F(Overlays, AWireframeHasTheEdgesOfEveryKindOfSurface) {
    for (const Material& material : {Material{}, {.alpha_mode = AlphaMode::blend}, {.transmission = 1}}) {
        Scene scene = seen_from_above(material);
        scene.environment = vec3(1);
        Pipeline pipeline = pipeline_of({"gbuffer", "deferred", "transparency"});
        const Image plain = picture(scene, pipeline, size);
        pipeline.enable("wireframe");
        EXPECT_LT(psnr(picture(scene, pipeline, size), plain), 40);
    }
}

TEST_F(Overlays, TheMinimapShowsAModelThatTheCameraFrames) {
    Scene scene{.environment = vec3(0.1f)};
    scene.add(scene.add(shapes::box()), scene.add({.base_color = {1, 0, 0, 1}}), dmat4(1));
    scene.cameras = {framing_camera(bounds_of(scene), 1)};
    const FloatImage map = floats(scene, pipeline_of({"gbuffer", "deferred", "minimap"}), {100, 100}, "map");
    const dvec2 model = centroid(map, [](vec4 color) { return color.r > 2 * color.g; });
    EXPECT_NEAR(model.x, 50, 3); // straight ahead
    EXPECT_GT(model.y, 10);
    EXPECT_LT(model.y, 50);
}

} // namespace
} // namespace lamina::test
