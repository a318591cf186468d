#include "support/rendering.hpp"

#include <lamina/app/scene_file.hpp>
#include <lamina/base/text.hpp>

namespace lamina::test {
namespace {

// Files with one material, whose texture number N is an image of the grey N.
struct MaterialFiles : testing::Test {
    Scratch scratch;
    Scene scene;

    const Material& from_gltf(const std::string& material) {
        std::vector<std::string> images;
        std::vector<std::string> textures;
        for (uint8_t i = 0; i < 13; ++i) {
            save_image(scratch / fmt::format("{}.png", i), {{1, 1}, {glm::u8vec4(i)}});
            images.push_back(fmt::format(R"({{"uri": "{}.png"}})", i));
            textures.push_back(fmt::format(R"({{"source": {}}})", i));
        }
        textures.emplace_back(R"({"source": 1, "extensions": {"EXT_texture_webp": {"source": 2}}})");
        scratch.write("a.bin", std::string(12, '\0') + std::string("\0\0\x80\x3f", 4) + std::string(12, '\0') +
                                   std::string("\0\0\x80\x3f", 4) + std::string(4, '\0'));
        scene = load_model(scratch.write("a.gltf", fmt::format(R"({{
            "asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
            "extensionsRequired": ["KHR_materials_volume", "KHR_materials_pbrSpecularGlossiness"],
            "buffers": [{{"uri": "a.bin", "byteLength": 36}}], "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
            "images": [{}], "textures": [{}], "materials": [{}]}})",
                                                               join(images), join(textures), material)));
        return scene.materials.at(scene.objects.at(0).material);
    }

    int grey_of(const TextureMap& map) const { return map.image ? scene.images.at(*map.image).pixels.at(0).r : -1; }

    static void expect_all_factors(const Material& m) {
        EXPECT_EQ(vec4(m.transmission, m.ior, m.thickness, m.attenuation_distance), vec4(0.5f, 2, 3, 4));
        EXPECT_EQ(m.attenuation_color, vec3(0.25f, 0.5f, 1));
        EXPECT_EQ(vec4(m.specular_color, m.specular_weight), vec4(1, 2, 3, 0.75f));
        EXPECT_EQ(vec3(m.clearcoat, m.clearcoat_roughness, m.clearcoat_normal_scale), vec3(1, 0.125f, 5));
        EXPECT_EQ(vec4(m.sheen_color, m.sheen_roughness), vec4(0, 1, 0.5f, 0.375f));
        EXPECT_THAT(vec3(m.anisotropy, m.anisotropy_rotation, 0), IsNear(vec3(0.625f, pi, 0), 1e-5));
        EXPECT_EQ(vec4(m.iridescence, m.iridescence_ior, m.iridescence_thickness), vec4(0.875f, 1.75f, 50, 600));
    }
};

TEST_F(MaterialFiles, GltfsExtensionsGiveTheirFactorsAndTextures) {
    const Material& m = from_gltf(R"({"extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 0.5, "transmissionTexture": {"index": 0}},
        "KHR_materials_ior": {"ior": 2},
        "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 4, "attenuationColor": [0.25, 0.5, 1],
            "thicknessTexture": {"index": 1}},
        "KHR_materials_specular": {"specularFactor": 0.75, "specularColorFactor": [1, 2, 3],
            "specularTexture": {"index": 2}, "specularColorTexture": {"index": 3}},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.125,
            "clearcoatTexture": {"index": 4}, "clearcoatRoughnessTexture": {"index": 5},
            "clearcoatNormalTexture": {"index": 6, "scale": 5}},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0.5], "sheenRoughnessFactor": 0.375,
            "sheenColorTexture": {"index": 7}, "sheenRoughnessTexture": {"index": 8}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.625, "anisotropyRotation": 3.1415927,
            "anisotropyTexture": {"index": 9}},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.875, "iridescenceIor": 1.75,
            "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 600,
            "iridescenceTexture": {"index": 10}, "iridescenceThicknessTexture": {"index": 11}}}})");
    expect_all_factors(m);
    for (int grey = 0; const auto map : std::span(Material::maps).subspan(7))
        EXPECT_EQ(grey_of(m.*map), map == &Material::glossiness_map ? -1 : grey++);
}

TEST_F(MaterialFiles, SpecularGlossinessReplacesMetalRoughness) {
    const Material& m = from_gltf(R"({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 0.25, 0, 1], "glossinessFactor": 0.75,
            "specularFactor": [0, 0.5, 1], "diffuseTexture": {"index": 1}, "specularGlossinessTexture": {"index": 2}}}})");
    EXPECT_EQ(m.base_color, vec4(0.5f, 0.25f, 0, 1));
    EXPECT_EQ(vec3(m.metallic, m.roughness, m.ior), vec3(0, 0.25f, 0));
    EXPECT_EQ(m.specular_color, vec3(0, 0.5f, 1));
    EXPECT_EQ(ivec4(grey_of(m.metallic_roughness_map), grey_of(m.base_color_map), grey_of(m.specular_color_map),
                    grey_of(m.glossiness_map)),
              ivec4(-1, 1, 2, 2));
}

TEST_F(MaterialFiles, EachGltfTextureHasItsOwnUvSetTransformAndSource) {
    const Material& m = from_gltf(R"({"occlusionTexture": {"index": 13, "texCoord": 1},
        "emissiveTexture": {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"texCoord": 0, "scale": [2, 3]}}},
        "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0,
            "extensions": {"KHR_texture_transform": {"offset": [0.5, 1], "rotation": 2, "texCoord": 1}}}}}})");
    EXPECT_EQ(grey_of(m.occlusion_map), 2);
    EXPECT_TRUE(m.occlusion_map.second_uvs);
    EXPECT_EQ(m.emission_map, (TextureMap{.image = m.emission_map.image, .scale = {2, 3}}));
    EXPECT_EQ(m.sheen_color_map,
              (TextureMap{.image = m.emission_map.image, .second_uvs = true, .rotation = 2, .offset = {0.5f, 1}}));
}

TEST_F(MaterialFiles, AnImpossibleGltfValueIsNamed) {
    const auto failure = [&](const std::string& sheen) {
        return error_of([&] { from_gltf(R"({"extensions": {"KHR_materials_sheen": {)" + sheen + "}}}"); });
    };
    EXPECT_THAT(failure(R"("sheenColorFactor": [1, 1])"),
                AllOf(HasSubstr("material 0"), HasSubstr("sheenColorFactor")));
    EXPECT_THAT(failure(R"("sheenRoughnessFactor": 1e300)"), HasSubstr("sheenRoughnessFactor"));
    EXPECT_THAT(failure(R"("sheenColorTexture": {"index": 99})"), HasSubstr("no texture 99"));
}

TEST_F(MaterialFiles, ASceneFileHasAKeyForEachOfThem) {
    save_image(scratch / "a.png", {{1, 1}, {glm::u8vec4(7)}});
    scene = load_scene_file(scratch.write("a.toml", R"(
        objects = [{ shape = "box", material = "all" }]
        [materials.all]
        transmission = 0.5
        ior = 2
        thickness = 3
        attenuation_distance = 4
        attenuation_color = [0.25, 0.5, 1]
        specular_weight = 0.75
        specular_color = [1, 2, 3]
        clearcoat = 1
        clearcoat_roughness = 0.125
        clearcoat_normal_scale = 5
        sheen_color = [0, 1, 0.5]
        sheen_roughness = 0.375
        anisotropy = 0.625
        anisotropy_rotation = 180
        iridescence = 0.875
        iridescence_ior = 1.75
        iridescence_thickness = [50, 600]
        clearcoat_map = { image = "a.png", scale = 2, offset = [0.5, 1], second_uvs = true })"))
                .staged.scene;
    const Material& m = scene.materials.at(scene.objects.at(0).material);
    expect_all_factors(m);
    EXPECT_EQ(grey_of(m.clearcoat_map), 7);
    EXPECT_EQ(m.clearcoat_map,
              (TextureMap{.image = m.clearcoat_map.image, .second_uvs = true, .scale = vec2(2), .offset = {0.5f, 1}}));
}

} // namespace
} // namespace lamina::test
