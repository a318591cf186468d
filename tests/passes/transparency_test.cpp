#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/base/random.hpp>

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Blending);

Material paint(vec4 color) {
    const AlphaMode mode = color.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
    return {.shading = Shading::unlit, .base_color = color, .alpha_mode = mode, .double_sided = true};
}

void add_sheet(Scene& scene, const Material& material, double height, double tilt = 0) {
    scene.add(0, scene.add(material), place({0, height, 0}, dvec3(1.5), tilt, {0, 0, 1}));
}

struct Sheet {
    double height;
    double tilt; // degrees about z
    vec4 color;
};

// What is seen straight down at x, over a blue floor.
vec3 stacked(std::vector<Sheet> sheets, double x) {
    std::ranges::sort(sheets, {},
                      [&](const Sheet& sheet) { return sheet.height + x * std::tan(glm::radians(sheet.tilt)); });
    vec3 seen(0, 0, 1);
    for (const Sheet& sheet : sheets)
        seen = mix(seen, vec3(sheet.color), sheet.color.a);
    return seen;
}

double worst_error(const std::vector<Sheet>& sheets, const Pipeline& pipeline) {
    Scene scene = seen_from_above(paint({0, 0, 1, 1}));
    for (const Sheet& sheet : sheets)
        add_sheet(scene, paint(sheet.color), sheet.height, sheet.tilt);
    const FloatImage drawn = floats(scene, pipeline, {64, 64});
    float worst = 0;
    for (int x = 0; x < 64; ++x)
        worst = std::max(worst, largest(abs(vec3(drawn.at(x, 20)) - stacked(sheets, (x - 31.5) / 32))));
    return worst;
}

std::vector<Sheet> crossing_sheets(int count) {
    Random random(3);
    std::vector<Sheet> sheets(static_cast<size_t>(count));
    for (Sheet& sheet : sheets)
        sheet = {random.between(1, 1.4f), random.between(-35, 35),
                 vec4(random.between(vec3(0), vec3(1)), random.between(0.1f, 0.7f))};
    return sheets;
}

TEST_P(Blending, SheetsThatCrossAreInTheRightOrderAtEveryPixel) {
    EXPECT_LT(worst_error(crossing_sheets(8), pipeline), 0.006);
}

TEST_P(Blending, SheetsPastTheListsEndAreAveragedUnlessTheListIsLengthened) {
    EXPECT_LT(worst_error(crossing_sheets(24), pipeline), 0.05);
    pipeline.set("transparency.layers", "24");
    EXPECT_LT(worst_error(crossing_sheets(24), pipeline), 0.008);
}

TEST_P(Blending, SheetsInOnePlaneShareTheirCover) {
    Scene scene = seen_from_above(paint({0, 0, 1, 1}));
    add_sheet(scene, paint({1, 0, 0, 0.5f}), 1, 20);
    add_sheet(scene, paint({0, 1, 0, 0.5f}), 1, 20);
    scene.objects.back().world_from_object *= place({}, dvec3(1.2), 30);
    for (const vec4 pixel : floats(scene, pipeline, {32, 32}).pixels)
        ASSERT_THAT(pixel, IsNear(vec3(0.375f, 0.375f, 0.25f), 0.005));
}

// The middles of the two sheets change places in depth on the way.
TEST_P(Blending, NothingJumpsAsTheCameraMoves) {
    Scene scene = seen_from_above(paint({0, 0, 1, 1}));
    add_sheet(scene, paint({1, 0, 0, 0.7f}), 1, 25);
    add_sheet(scene, paint({0, 1, 0, 0.7f}), 1, -25);
    scene.objects.back().world_from_object[3].z += 0.3;
    Renderer renderer(scene);
    for (int step = -5; step <= 5; ++step) {
        const Camera camera{.eye = {0.5, 6, 0.1 * step}, .target = {0.5, 1, 0}, .up = {1, 0, 0}, .fov = 2};
        EXPECT_THAT(center_of(floats(renderer, pipeline, camera, {9, 9})), IsNear(vec3(0.7f, 0.21f, 0.09f), 0.005));
    }
}

TEST_P(Blending, ParticlesTakeTheirPlaceAmongSheets) {
    Scene scene = seen_from_above(paint({0, 0, 1, 1}));
    Mesh particles;
    add_billboard(particles, {0, 1, 0}, vec2(1), {1, 0, 0, 1});
    add_billboard(particles, {0, 2, 0}, vec2(1), {0, 0, 0, 1});
    scene.add(scene.add(particles), scene.add(paint({1, 1, 1, 0.5f})), dmat4(1));
    add_sheet(scene, paint({0, 1, 0, 0.5f}), 1.5);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.125f, 0.25f, 0.125f), 0.005));
}

IN_EACH_RENDERER(Glass);

Material glass(vec3 tint = vec3(1)) {
    return {.base_color = vec4(tint, 1), .roughness = 0, .transmission = 1};
}

// A floor that is black where x is negative, and white elsewhere.
Scene over_an_edge() {
    Scene scene = seen_from_above(paint(vec4(1)));
    scene.objects[0].world_from_object = place({4, 0, 0}, dvec3(4));
    scene.add(0, scene.add(paint({0, 0, 0, 1})), place({-4, 0, 0}, dvec3(4)));
    return scene;
}

TEST_P(Glass, AndBlendedSheetsShowThroughEachOther) {
    Scene scene = seen_from_above(paint({0, 0, 1, 1}));
    add_sheet(scene, paint({1, 0, 0, 0.5f}), 0.5);
    add_sheet(scene, glass({0.5f, 1, 1}), 1);
    add_sheet(scene, glass({1, 1, 0.25f}), 1.5);
    add_sheet(scene, paint({0, 1, 0, 0.5f}), 2);
    const vec3 through = vec3(0.25f, 0, 0.125f) * square(0.96f);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(mix(through, vec3(0, 1, 0), 0.5f), 0.004));
}

TEST_P(Glass, ThatIsBlendedTintsItsShareOfThePixel) {
    Scene scene = seen_from_above(paint(vec4(1)));
    Material half = glass({1, 0, 0});
    half.base_color.a = 0.5f;
    half.alpha_mode = AlphaMode::blend;
    add_sheet(scene, half, 1);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.98f, 0.5f, 0.5f), 0.004));
}

TEST_P(Glass, AbsorbsByBeersLawOverItsScaledThickness) {
    Scene scene = seen_from_above(paint(vec4(1)));
    Material body = glass();
    body.thickness = 2;
    body.attenuation_color = {0.1f, 0.5f, 1};
    body.attenuation_distance = 0.4f;
    scene.add(scene.add(shapes::box()), scene.add(body), place({0, 1, 0}, dvec3(0.3)));
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})),
                IsNear(0.96f * pow(body.attenuation_color, vec3(1.5f)), 0.004));
}

TEST_P(Glass, ATiltedSlabShiftsWhatIsBehindItBySnellsLaw) {
    Scene scene = over_an_edge();
    Material body = glass();
    body.thickness = 2;
    scene.add(scene.add(shapes::box()), scene.add(body), place({0, 1.5, 0}, {1.2, 0.25, 1}, 40, {0, 0, 1}));
    const FloatImage drawn = floats(scene, pipeline, {200, 200});
    int edge = 70;
    while (edge < 130 && drawn.at(edge, 100).r < 0.5f)
        ++edge;
    const double outside = glm::radians(40.0);
    const double inside = std::asin(std::sin(outside) / 1.5);
    EXPECT_NEAR(edge, 100 - 100 * 0.5 * std::sin(outside - inside) / std::cos(inside), 1);
}

TEST_P(Glass, BlursMoreTheRougherItIsAndKeepsTheMean) {
    Scene scene = over_an_edge();
    add_sheet(scene, glass(), 1);
    int last_width = -1;
    for (const float roughness : {0.f, 0.4f, 0.7f}) {
        scene.materials.back().roughness = roughness;
        const FloatImage drawn = floats(scene, pipeline, {128, 128});
        const std::span row(&drawn.at(0, 64), 128);
        const auto width =
            static_cast<int>(std::ranges::count_if(row, [](vec4 p) { return p.r > 0.1f && p.r < 0.9f; }));
        EXPECT_GT(width, 2 * last_width);
        EXPECT_NEAR(row[63].r + row[64].r, 0.96, 0.12);
        last_width = width;
    }
}

TEST_P(Glass, LetsALightBehindItShineThrough) {
    Material frosted = glass({1, 0.5f, 0});
    frosted.roughness = 0.7f;
    Scene scene = seen_from_above(frosted);
    scene.lights = {{.kind = LightKind::directional, .direction = {0, 1, 0}}};
    const float peak = 1 / (4 * pi * square(0.49f)); // GGX, head-on
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(0.96f * peak * vec3(1, 0.5f, 0), 0.004));
}

TEST_P(Glass, AndBlendedSheetsCastShadowsWhereTheyStopMostLight) {
    Material mirror = glass();
    mirror.metallic = 1;
    for (const auto& [material, lit] :
         {std::pair(glass(), 1), {mirror, 0}, {paint({1, 1, 1, 0.3f}), 1}, {paint({1, 1, 1, 0.95f}), 0}}) {
        Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
        scene.lights = {{.kind = LightKind::directional, .intensity = pi}};
        add_sheet(scene, material, 4); // above the eye
        pipeline.set("shadows.size", "64");
        EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).r, lit, 0.01);
    }
}

IN_EACH_RENDERER(TransparentBackground);

// An opaque square on the left and a half-transparent one on the right, under a bright sky.
Scene two_squares() {
    Scene scene = seen_from_above(paint({0.5f, 0.2f, 0.1f, 1}));
    scene.environment = vec3(1);
    scene.panorama = std::make_shared<Panorama>(16, [](vec3) { return vec3(0, 1, 0); });
    scene.objects[0].world_from_object = place({-0.5, 0, 0}, dvec3(0.3), 20);
    scene.add(0, scene.add(paint({0.5f, 0.2f, 0.1f, 0.5f})), place({0.5, 0, 0}, dvec3(0.3)));
    return scene;
}

TEST_P(TransparentBackground, GivesPremultipliedRadiance) {
    const Scene scene = two_squares();
    Renderer renderer(scene);
    const FloatImage drawn = read_float_image(renderer.draw(
        pipeline,
        {.camera = scene.cameras[0], .size = {64, 64}, .output = {true}, .checked = true, .transparent = true}));
    EXPECT_EQ(drawn.at(2, 2), vec4(0));
    EXPECT_LT(distance(drawn.at(16, 32), vec4(0.5f, 0.2f, 0.1f, 1)), 0.002);
    EXPECT_LT(distance(drawn.at(48, 32), vec4(0.25f, 0.1f, 0.05f, 0.5f)), 0.002);
}

TEST_P(TransparentBackground, GivesAPictureWithStraightAlphaAndSmoothEdges) {
    const Scene scene = two_squares();
    Renderer renderer(scene);
    const Image drawn = read_image(
        renderer.draw(pipeline, {.camera = scene.cameras[0], .size = {64, 64}, .checked = true, .transparent = true}));
    EXPECT_EQ(drawn.at(2, 2).a, 0);
    EXPECT_EQ(drawn.at(16, 32).a, 255);
    EXPECT_NEAR(drawn.at(48, 32).a, 127.5, 1);
    for (const glm::u8vec4 pixel : drawn.pixels)
        ASSERT_THAT(pixel.a > 0 ? pixel : drawn.at(16, 32), IsNear(drawn.at(16, 32), 4)); // no fringe
    EXPECT_GT(std::ranges::count_if(drawn.pixels, [](glm::u8vec4 pixel) { return pixel.a > 140 && pixel.a < 250; }),
              20);
}

} // namespace
} // namespace lamina::test
