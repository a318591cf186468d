#include "support/rendering.hpp"

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Materials);

TextureMap plain_map(Scene& scene, glm::u8vec4 texel, ivec2 size = ivec2(1)) {
    return {scene.add(Image{size, std::vector(area(size), texel)})};
}

// The plane's u runs along +x, and its image's top is at -z.
TEST_P(Materials, ANormalMapTiltsTowardsUAndTheImagesTopHoweverTheMeshIsMirrored) {
    const vec3 mapped = normalize(vec3(200, 170, 220) / 127.5f - 1.f);
    for (int variant = 0; variant < 8; ++variant) {
        const bool has_tangents = (variant & 1) != 0;
        const float u_sign = (variant & 2) != 0 ? -1 : 1;
        const float x_scale = (variant & 4) != 0 ? -1 : 1;
        Scene scene = seen_from_above({});
        scene.materials[0].normal_map = plain_map(scene, {200, 170, 220, 255});
        for (vec2& uv : scene.meshes[0].uvs)
            uv.x *= u_sign;
        if (has_tangents) scene.meshes[0].tangents.assign(4, {u_sign, 0, 0, u_sign});
        scene.objects[0].world_from_object = place({}, {x_scale, 1, 1});

        // Three suns along the axes, one per channel, read the normal off the radiance.
        const vec3 expected(mapped.x * u_sign * x_scale, mapped.z, -mapped.y);
        for (int axis = 0; axis < 3; ++axis)
            scene.lights.push_back({LightKind::directional, mat3(1)[axis], pi, {}, -sign(expected) * mat3(1)[axis]});
        scene.materials[0].shading = Shading::phong;
        scene.materials[0].base_color = vec4(1);
        pipeline.disable("shadows");
        EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(abs(expected), 0.01)) << "variant " << variant;
    }
}

TEST_P(Materials, ANormalMapOnDegenerateUvsLeavesTheNormal) {
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.materials[0].normal_map = plain_map(scene, {200, 170, 220, 255});
    scene.meshes[0].uvs.assign(4, vec2(0.5f));
    scene.lights = {{.kind = LightKind::directional, .intensity = pi}};
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(1), 0.01));
}

TEST_P(Materials, MapsOfAnySizeMultiplyTheirFactors) {
    const float grey = std::pow((188 / 255.f + 0.055f) / 1.055f, 2.4f); // sRGB
    Scene plain = seen_from_above({.base_color = {0.8f * grey, 0.6f, 0, 1},
                                   .metallic = 0.2f,
                                   .roughness = 0.4f,
                                   .emission = {0, 0.1f * grey, 0.3f}});
    plain.lights = {{.kind = LightKind::directional, .direction = {0.2f, -1, 0}}};
    plain.environment = vec3(0.4f);

    Scene mapped = plain;
    mapped.materials[0] = {.base_color = {0.8f, 0.6f, 0.5f, 1},
                           .metallic = 0.5f,
                           .roughness = 0.5f,
                           .emission = {0.2f, 0.1f, 0.3f},
                           .base_color_map = plain_map(mapped, {188, 255, 0, 255}, {3, 5}),
                           .normal_map = plain_map(mapped, {128, 128, 255, 255}, {8, 2}),
                           .metallic_roughness_map = plain_map(mapped, {0, 204, 102, 255}, {4, 4}),
                           .occlusion_map = plain_map(mapped, {255, 0, 0, 255}),
                           .emission_map = plain_map(mapped, {0, 188, 255, 255}, {7, 1})};
    EXPECT_THAT(center_of(floats(mapped, pipeline, {9, 9})), IsNear(center_of(floats(plain, pipeline, {9, 9})), 0.008));
}

// What a crease blocks is as bright as the surface itself: L = albedo (open + (1 - open) L).
TEST_P(Materials, OcclusionDarkensLessTheBrighterTheSurfaceIs) {
    const vec3 albedo(0.1f, 0.6f, 1);
    Scene scene = seen_from_above({.base_color = vec4(albedo, 1), .occlusion_strength = 0.5f, .specular_weight = 0});
    scene.materials[0].occlusion_map = plain_map(scene, {51, 0, 0, 255});
    scene.environment = vec3(1);
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(0.6f * albedo / (1.f - 0.4f * albedo), 0.006));
}

TEST_P(Materials, ATextureIsUprightAndFilteredInLinearLight) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = vec4(1)});
    scene.materials[0].base_color_map = {scene.add(Image{{1, 2}, {{255, 0, 0, 255}, {0, 0, 255, 255}}}), {}};
    const FloatImage drawn = floats(scene, pipeline, {9, 9});
    EXPECT_THAT(drawn.at(4, 0), IsNear(vec3(1, 0, 0), 0.01));
    EXPECT_THAT(drawn.at(4, 4), IsNear(vec3(0.5f, 0, 0.5f), 0.01));
}

TEST_P(Materials, AMaskCutsAtItsCutoff) {
    for (const float cutoff : {0.f, 0.29f, 0.31f}) {
        Scene scene = seen_from_above({.shading = Shading::unlit,
                                       .base_color = {1, 1, 1, 0.6f},
                                       .alpha_mode = AlphaMode::mask,
                                       .alpha_cutoff = cutoff});
        scene.meshes[0].colors.assign(4, {1, 0.5f, 1, 0.5f});
        EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(1, 0.5f, 1) * float(cutoff < 0.3f), 0.01));
    }
}

TEST_P(Materials, BlendedLayersStackFarToNearWhateverTheirOrderInTheScene) {
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0, 0, 1, 1}});
    const auto add_layer = [&](double height, vec4 color) {
        scene.add(0, scene.add({.shading = Shading::unlit, .base_color = color, .alpha_mode = AlphaMode::blend}),
                  place({0, height, 0}));
    };
    add_layer(2, {1, 0, 0, 0.5f});
    add_layer(1, {0, 1, 0, 0.5f});
    add_layer(-1, {1, 1, 1, 0.9f}); // hidden
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.5f, 0.25f, 0.25f), 0.01));
}

TEST_P(Materials, NormalAndDepthHoldWhatTheDocsSay) {
    Scene scene = seen_from_above({});
    scene.objects[0].world_from_object = place({}, {1, 5, 3}, 30, {0, 0, 1});
    scene.cameras = {{.eye = {0, 4, 0}, .up = {0, 0, -1}, .fov = 90, .near_plane = 0.5}};
    const FloatImage depth = floats(scene, pipeline, {33, 33}, "depth");
    EXPECT_NEAR(center_of(depth).r, 0.5 / 4, 1e-4);
    EXPECT_EQ(depth.at(0, 0).r, 0);
    EXPECT_THAT(center_of(floats(scene, pipeline, {33, 33}, "normal")),
                IsNear(vec3(-0.5f, std::sqrt(0.75f), 0), 0.003));
}

using GBuffer = WithContext;

TEST_F(GBuffer, UnpacksToAlbedoAndMaterial) {
    const Scene scene = seen_from_above({.base_color = {0.02f, 0.3f, 0.9f, 1}, .metallic = 0.25f, .roughness = 0.6f});
    const Pipeline pipeline = load_pipeline("deferred");
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9}, "albedo")) / vec3(0.02f, 0.3f, 0.9f), IsNear(vec3(1), 0.02));
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9}, "material")), IsNear(vec3(0.25f, 0.6f, 0), 0.005));
}

} // namespace
} // namespace lamina::test
