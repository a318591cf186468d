#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/gl/driver.hpp>

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Layers);

const dvec3 up(0, 1, 0);
const dvec3 to_eye = normalize(dvec3(0.9, 1, 0.5));
const dvec3 to_sun = normalize(dvec3(-0.6, 1, -0.6));
const dvec3 halfway = normalize(to_eye + to_sun);
const double schlick = std::pow(1 - dot(to_eye, halfway), 5);

Scene in_the_sun(const Material& material) {
    Scene scene = seen_from_above(material);
    scene.cameras = {{.eye = 3.0 * to_eye, .orthographic_height = 0.2}};
    scene.lights = {{.kind = LightKind::directional, .direction = -to_sun, .shadows = false}};
    return scene;
}

dvec3 brdf_of(const Scene& scene, const Pipeline& pipeline) {
    return dvec3(center_of(floats(scene, pipeline, {9, 9}))) / to_sun.y;
}

// D and V of KHR_materials_anisotropy, which with equal alphas are those of the core specification.
double ggx(double along, double across, dvec3 tangent = {1, 0, 0}) {
    const dvec3 bitangent = cross(up, tangent);
    const auto local = [&](dvec3 w) { return dvec3(dot(w, tangent), dot(w, bitangent), w.y); };
    const dvec3 f = local(halfway) * dvec3(across, along, along * across);
    const dvec3 stretch(along, across, 1);
    const double smith = to_sun.y * length(local(to_eye) * stretch) + to_eye.y * length(local(to_sun) * stretch);
    return along * across * square(along * across / dot(f, f)) / pi * 0.5 / smith;
}

TEST_P(Layers, IorAndSpecularSetWhatADielectricReflects) {
    const Material material{.base_color = {0.2f, 0.4f, 0.1f, 1},
                            .roughness = 0.4f,
                            .ior = 2.5f,
                            .specular_weight = 0.6f,
                            .specular_color = {1, 0.5f, 2}};
    const dvec3 fresnel = 0.6 * mix(square(1.5 / 3.5) * dvec3(1, 0.5, 2), dvec3(1), schlick);
    const dvec3 expected = (1 - largest(fresnel)) * dvec3(material.base_color) / double(pi) + fresnel * ggx(0.16, 0.16);
    EXPECT_THAT(brdf_of(in_the_sun(material), pipeline) / expected, IsNear(vec3(1), 0.02));
}

TEST_P(Layers, AClearcoatAddsItsOwnHighlightAndDimsWhatIsUnderIt) {
    Material material{.base_color = {0.9f, 0.1f, 0, 1}, .metallic = 1, .roughness = 0.8f, .emission = {0, 0, 0.2f}};
    const dvec3 bare = brdf_of(in_the_sun(material), pipeline);
    material.clearcoat = 0.8f;
    material.clearcoat_roughness = 0.4f;
    const dvec3 expected = mix(bare, dvec3(ggx(0.16, 0.16)), 0.8 * (0.04 + 0.96 * std::pow(1 - to_eye.y, 5)));
    EXPECT_THAT(brdf_of(in_the_sun(material), pipeline) / expected, IsNear(vec3(1), 0.03));
}

TEST_P(Layers, AClearcoatHasANormalMapOfItsOwn) {
    Scene scene =
        in_the_sun({.base_color = vec4(0), .specular_weight = 0, .clearcoat = 1, .clearcoat_roughness = 0.4f});
    const dvec3 smooth = brdf_of(scene, pipeline);
    const TextureMap tilt{scene.add(Image{{1, 1}, {{150, 140, 252, 255}}})};
    scene.materials[0].normal_map = tilt;
    EXPECT_THAT(brdf_of(scene, pipeline), IsNear(smooth, 1e-4));
    scene.materials[0].clearcoat_normal_map = tilt;
    const dvec3 coat = brdf_of(scene, pipeline);
    scene.materials[0] = {.base_color = vec4(0), .roughness = 0.4f, .normal_map = tilt};
    EXPECT_THAT(coat / brdf_of(scene, pipeline), IsNear(vec3(1), 0.06));
}

TEST_P(Layers, AnisotropyStretchesTheHighlightAlongTheTurnedTangent) {
    for (const bool has_tangents : {false, true}) {
        Scene scene = in_the_sun(
            {.base_color = vec4(1), .metallic = 1, .roughness = 0.3f, .anisotropy = 0.7f, .anisotropy_rotation = 0.5f});
        if (has_tangents) scene.meshes[0].tangents.assign(4, {1, 0, 0, 1});
        const double expected = ggx(glm::mix(0.09, 1.0, 0.49), 0.09, {std::cos(0.5), 0, -std::sin(0.5)});
        EXPECT_THAT(brdf_of(scene, pipeline) / expected, IsNear(vec3(1), 0.01));
    }
}

// Sheen's shadowing is a fit of its own, so the check is that a sky of suns and a uniform environment agree.
TEST_P(Layers, SheenReflectsAsMuchOfManySunsAsOfTheEnvironment) {
    Scene scene =
        in_the_sun({.base_color = vec4(0), .specular_weight = 0, .sheen_color = {1, 0.5f, 0}, .sheen_roughness = 0.7f});
    scene.lights.clear();
    for (int i = 0; i < 16; ++i) {
        const float height = (float(i) + 0.5f) / 16;
        const vec2 around = vec2(std::cos(2.4f * float(i)), std::sin(2.4f * float(i))) * std::sqrt(1 - square(height));
        scene.lights.push_back({.kind = LightKind::directional,
                                .intensity = 2 * pi / 16,
                                .direction = {around.x, -height, around.y},
                                .shadows = false});
    }
    const vec3 of_suns = center_of(floats(scene, pipeline, {9, 9}));
    scene.lights.clear();
    scene.environment = vec3(1);
    EXPECT_GT(of_suns.r, 0.15);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(of_suns.r * vec3(1, 0.5f, 0), 0.02));
}

// A film whose index is the root of the glass's cancels the reflection of a wave four times as long as it is thick.
TEST_P(Layers, AQuarterWaveFilmCancelsGreenAndAHalfWaveFilmDoesNot) {
    const float ior = std::sqrt(1.5f);
    for (const auto& [waves, green] : {std::pair(0.25f, 0.f), {0.5f, 0.04f}}) {
        Scene scene = seen_from_above({.base_color = vec4(0),
                                       .roughness = 0,
                                       .iridescence = 1,
                                       .iridescence_ior = ior,
                                       .iridescence_thickness = vec2(waves * 540 / ior)});
        scene.environment = vec3(1);
        EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).g, green, 0.004);
    }
}

TEST_P(Layers, NoneMakesOrLosesLightOnAWhiteBall) {
    const std::vector<Material> materials{
        {.ior = 2.4f, .specular_weight = 0.5f},
        {.metallic = 1, .clearcoat = 1, .clearcoat_roughness = 0.3f},
        {.sheen_color = vec3(1), .sheen_roughness = 0.4f},
        {.metallic = 1, .roughness = 0.2f, .anisotropy = 1},
        {.roughness = 0.3f, .transmission = 1, .thickness = 2},
    };
    World world{.camera = {.eye = {0, 0, 9}, .orthographic_height = 2.2}};
    for (Material material : materials) {
        material.base_color = vec4(1);
        world.solids.push_back({true, {2.1 * count_of(world.solids) - 4.2, 0, 0}, dvec3(1), material});
    }
    Scene scene = world.scene();
    scene.environment = vec3(1);
    pipeline.disable("ssao");
    for (const vec4 pixel : floats(scene, pipeline, {150, 30}).pixels)
        ASSERT_THAT(pixel, IsNear(vec3(1), 0.01));
}

TEST_P(Layers, EachMapScalesItsFactorByItsOwnChannel) {
    const Material factors{.base_color = {0.9f, 0.6f, 0.3f, 1},
                           .roughness = 0.2f,
                           .transmission = 0.9f,
                           .thickness = 2,
                           .attenuation_color = {0.2f, 0.5f, 0.9f},
                           .attenuation_distance = 1,
                           .specular_color = vec3(9),
                           .clearcoat = 1,
                           .clearcoat_roughness = 0.9f,
                           .sheen_color = vec3(1),
                           .sheen_roughness = 1,
                           .anisotropy = 1,
                           .iridescence = 1};
    Scene mapped = in_the_sun(factors);
    mapped.environment = vec3(0.2f);
    const TextureMap map{mapped.add(Image{{1, 1}, {{102, 204, 153, 51}}})};
    const vec4 texel(0.4f, 0.8f, 0.6f, 0.2f);
    const vec3 color = pow((vec3(texel) + 0.055f) / 1.055f, vec3(2.4f));
    Scene plain = mapped;
    for (const auto member : std::span(Material::maps).subspan(7))
        if (member != &Material::clearcoat_normal_map) mapped.materials[0].*member = map;

    Material& m = plain.materials[0];
    m.transmission *= texel.r;
    m.thickness *= texel.g;
    m.specular_weight *= texel.a;
    m.specular_color *= color;
    m.roughness = 1 - (1 - m.roughness) * texel.a;
    m.clearcoat *= texel.r;
    m.clearcoat_roughness *= texel.g;
    m.sheen_color *= color;
    m.sheen_roughness *= texel.a;
    m.anisotropy *= texel.b;
    m.anisotropy_rotation = std::atan2(2 * texel.g - 1, 2 * texel.r - 1);
    m.iridescence *= texel.r;
    m.iridescence_thickness.y = 100 + 300 * texel.g;
    EXPECT_THAT(brdf_of(mapped, pipeline) / brdf_of(plain, pipeline), IsNear(vec3(1), 0.004));
}

IN_EACH_RENDERER(Mappings);

// Red grows with u and green with v, from 0 to 1 in 16 steps.
TextureMap ramps(Scene& scene) {
    Image image{{16, 16}, {}};
    for (int i = 0; i < 256; ++i)
        image.pixels.emplace_back(17 * (i % 16), 17 * (i / 16), 0, 17 * (i % 16));
    return {scene.add(image), {gl::Filter::nearest, gl::Filter::nearest, {}, gl::Wrap::repeat, gl::Wrap::repeat}};
}

vec3 ramps_at(vec2 uv) {
    return {floor(fract(uv) * 16.f) / 15.f, 0};
}

vec3 linear(vec3 encoded) {
    return pow((encoded + 0.055f) / 1.055f, vec3(2.4f));
}

TEST_P(Mappings, EveryMapHasItsOwnUvSetAndTransform) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1), .emission = {0, 1, 0}});
    scene.environment = {1, 0, 0};
    scene.meshes[0].uvs.assign(4, {0.2f, 0.1f});
    scene.meshes[0].second_uvs.assign(4, {0.6f, 0.35f});
    Material& material = scene.materials[0];
    material.base_color_map = material.emission_map = material.occlusion_map = ramps(scene);
    material.base_color_map.offset = {0.65f, 0};
    material.occlusion_map.second_uvs = true;
    material.emission_map.scale = {2, 3};
    material.emission_map.rotation = pi / 2; // takes (u, v) to (v, -u)
    const vec3 expected(linear(ramps_at({0.85f, 0.1f})).r * ramps_at({0.6f, 0.35f}).r,
                        linear(ramps_at({0.3f, -0.4f})).g, 0);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(expected, 0.005));
}

TEST_P(Mappings, ANormalMapTiltsAlongItsOwnCoordinatesAndLeavesTheRoughnessWhereItIs) {
    Scene turned = in_the_sun({.metallic = 1, .roughness = 1});
    turned.materials[0].metallic_roughness_map = {turned.add(Image{{1, 1}, {{0, 120, 200, 255}}})};
    Scene plain = turned;
    turned.materials[0].normal_map = {.image = turned.add(Image{{1, 1}, {{160, 128, 251, 255}}}), .rotation = pi / 2};
    plain.materials[0].normal_map = {plain.add(Image{{1, 1}, {{128, 95, 251, 255}}})};
    EXPECT_THAT(brdf_of(turned, pipeline) / brdf_of(plain, pipeline), IsNear(vec3(1), 0.03));
}

TEST_P(Mappings, HolesFollowTheTransformInEveryStep) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1), .alpha_mode = AlphaMode::mask});
    scene.meshes[0].second_uvs = std::exchange(scene.meshes[0].uvs, {});
    scene.materials[0].base_color_map = ramps(scene);
    scene.materials[0].base_color_map.second_uvs = true;
    scene.materials[0].base_color_map.offset.x = 0.25f;
    const FloatImage depth = floats(scene, pipeline, {8, 8}, "depth");
    for (int x = 0; x < 8; ++x)
        EXPECT_EQ(depth.at(x, 3).r > 0, x >= 2 && x < 6) << x;
}

using LargeTextures = WithContext;

TEST_F(LargeTextures, AreScaledDownToTheDriversLimitWithAWarning) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    const int width = gl::driver().max_texture_size + 1000;
    Image image{{width, 1}, std::vector(area({width, 1}), glm::u8vec4(0, 0, 255, 255))};
    std::fill_n(image.pixels.begin(), width / 2, glm::u8vec4(255, 0, 0, 255));
    scene.materials[0].base_color_map = {scene.add(image)};
    FloatImage drawn;
    EXPECT_THAT(log_of([&] {
                    drawn = floats(scene, load_pipeline("deferred"), {64, 64});
                }),
                HasSubstr(fmt::format("{}x1 is too large for this driver", width)));
    expected_problems = 1;
    EXPECT_THAT(drawn.at(29, 9), IsNear(vec3(1, 0, 0), 0.01));
    EXPECT_THAT(drawn.at(34, 9), IsNear(vec3(0, 0, 1), 0.01));
}

using Unlit = WithContext;

TEST_F(Unlit, KeepsItsColourAsRadianceAndStaysVisibleInDaylight) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0.8f, 0.4f, 0.2f, 1}});
    scene.lights = {{.kind = LightKind::directional, .intensity = 100'000}};
    const Pipeline pipeline = load_pipeline("deferred");
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.8f, 0.4f, 0.2f), 0.005));
    EXPECT_GT(picture(scene, pipeline, {9, 9}).at(4, 4).r, 100);
}

using Extensions = WithContext;

TEST_F(Extensions, CostStepsAndTargetsOnlyWhereAMaterialHasThem) {
    const auto size_of_plan = [](const Material& material) {
        const Scene scene = seen_from_above(material);
        Renderer renderer(scene);
        picture(renderer, load_pipeline("deferred"), scene.cameras[0], {8, 8});
        return ivec2(count_of(renderer.plan().steps), count_of(renderer.plan().resources));
    };
    const ivec2 plain = size_of_plan({});
    EXPECT_EQ(size_of_plan({.thickness = 1, .clearcoat_roughness = 1, .iridescence_ior = 2}), plain);
    EXPECT_EQ(size_of_plan({.ior = 1.3f}), plain + ivec2(0, 1));
    EXPECT_GT(size_of_plan({.clearcoat = 1}).x, plain.x);
}

} // namespace
} // namespace lamina::test
