#include "support/rendering.hpp"

#include <nlohmann/json.hpp>
#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using Json = nlohmann::json;

// A quad as a strip: float positions interleaved with normalised 16-bit UVs, then one sparse replacement.
struct GltfFiles : testing::Test {
    struct Corner {
        vec3 position;
        glm::u16vec2 uv;
    };
    struct Data {
        std::array<Corner, 4> corners{
            {{{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {65535, 0}}, {{0, 1, 0}, {0, 65535}}, {{9, 9, 9}, {65535, 65535}}}};
        std::array<uint8_t, 4> indices{0, 1, 2, 3};
        vec3 replacement{1, 1, 0};
    };

    Scratch scratch;
    Data data;
    Json document = Json::parse(R"({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "my%20data.bin", "byteLength": 80}],
        "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 16}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 1,
                "indices": {"bufferView": 1, "byteOffset": 3, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 4}}},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5123, "normalized": true, "type": "VEC2", "count": 4},
            {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "roughnessFactor": 0.25},
                       "alphaMode": "MASK", "alphaCutoff": 0.125, "emissiveFactor": [1, 0, 0],
                       "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.5, "aspectRatio": 3}}],
        "extensions": {"KHR_lights_punctual": {"lights": [
            {"type": "spot", "intensity": 7, "range": 3, "color": [1, 0.5, 0], "spot": {"outerConeAngle": 0.5}}]}},
        "nodes": [{"translation": [1000000.125, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [2, 2, 2], "children": [1, 2]},
                  {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"name": "Eye", "camera": 0, "translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "scenes": [{"nodes": [0]}]})");

    std::string bytes() const { return {reinterpret_cast<const char*>(&data), sizeof data}; }

    Scene load(const std::string& text) const {
        scratch.write("my data.bin", bytes());
        return load_model(scratch.write("模型.GLTF", text));
    }
    Scene load() const { return load(document.dump()); }

    std::string failure_with(const std::string& pointer, const Json& value) const {
        Json changed = document;
        changed[Json::json_pointer(pointer)] = value;
        return error_of([&] { load(changed.dump()); });
    }

    std::string glb() {
        document["buffers"][0].erase("uri");
        std::string json = document.dump();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
        return "glTF" + word(2) + word(28 + json.size() + sizeof data) + word(json.size()) + "JSON" + json +
               word(sizeof data) + std::string("BIN\0", 4) + bytes();
    }

    void add_texture(const Json& image, const Json& info = {{"index", 0}}) {
        document["images"] = {image};
        document["textures"] = {{{"source", 0}}};
        document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = info;
    }
};

void expect_the_quad(const Scene& scene) {
    const Mesh& mesh = scene.meshes.at(0);
    ASSERT_EQ(mesh.indices.size(), 6);
    for (const uint32_t index : mesh.indices) {
        EXPECT_EQ(mesh.positions[index], vec3(mesh.uvs[index], 0));
        EXPECT_EQ(mesh.normals[index], vec3(0, 0, 1)); // so both triangles wind the same way
    }
}

TEST_F(GltfFiles, GiveMeshesFromInterleavedSparseAndQuantisedAccessors) {
    expect_the_quad(load());
    expect_the_quad(load("\xEF\xBB\xBF\r\n" + document.dump(2)));
    expect_the_quad(load(glb()));
}

TEST_F(GltfFiles, PlaceObjectsLightsAndCamerasByTheirNodesInDoubles) {
    const Scene scene = load();
    EXPECT_THAT(scene.objects.at(0).world_from_object * dvec4(1, 1, 0, 1), IsNear(dvec3(1000000.125, 2, -2), 1e-7));
    ASSERT_EQ(scene.lights.size(), 2);
    const Light& light = scene.lights[1];
    EXPECT_EQ(light.kind, LightKind::spot);
    EXPECT_THAT(light.position, IsNear(dvec3(1000006.125, 0, 0), 1e-7));
    EXPECT_THAT(light.direction, IsNear(vec3(-1, 0, 0), 1e-6));
    EXPECT_EQ(vec4(light.intensity * light.color.g, light.range, light.inner_cone, light.outer_cone),
              vec4(3.5f, 3, 0, 0.5f));
    const Camera& camera = scene.cameras.at(0);
    EXPECT_EQ(camera.name, "Eye");
    EXPECT_THAT(normalize(camera.target - camera.eye), IsNear(vec3(-1, 0, 0), 1e-6));
    EXPECT_DOUBLE_EQ(glm::radians(camera.fov), 1);
}

TEST_F(GltfFiles, GiveMaterialsWithTheSpecificationsDefaults) {
    const Material material = load().materials.at(0);
    EXPECT_EQ(material.base_color, vec4(0.1f, 0.2f, 0.3f, 0.4f));
    EXPECT_EQ(vec4(material.metallic, material.roughness, material.alpha_cutoff, material.emission.r),
              vec4(1, 0.25f, 0.125f, 5));
    EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
    document["meshes"][0]["primitives"][0].erase("material");
    const Scene scene = load();
    const Material& fallback = scene.materials.at(scene.objects.at(0).material);
    EXPECT_EQ(vec3(fallback.base_color.r, fallback.metallic, fallback.roughness), vec3(1));
}

TEST_F(GltfFiles, FindTexturesWrittenOnAnotherMachineAndTransformTheirUvs) {
    scratch.write("Maps/Red.PPM", "P6 1 1 255\n\xFF\x01\x02");
    add_texture({{"uri", "C:\\work\\maps\\red.ppm"}});
    const Scene scene = load();
    EXPECT_EQ(scene.images.at(scene.materials[0].base_color_map.image.value()).at(0, 0), glm::u8vec4(255, 1, 2, 255));
}

TEST_F(GltfFiles, GoOnWithoutAMissingOrDamagedTextureAndNameIt) {
    scratch.write("broken.png", "not a picture");
    for (const std::string name : {"absent.png", "broken.png"}) {
        add_texture({{"uri", name}});
        EXPECT_THAT(log_of([&] { EXPECT_FALSE(load().materials[0].base_color_map.image); }),
                    AllOf(HasSubstr("模型.GLTF"), HasSubstr(name)));
    }
}

TEST_F(GltfFiles, DropTrianglesThatAreNotFiniteAndSaySo) {
    data.replacement.x = std::nanf("");
    EXPECT_THAT(log_of([&] { EXPECT_EQ(triangle_count(load()), 1); }), HasSubstr("left out 1 triangles"));
}

TEST_F(GltfFiles, WhenWrongNameTheFileAndTheCause) {
    EXPECT_THAT(failure_with("/buffers/0/uri", "gone.bin"), AllOf(HasSubstr("模型.GLTF: "), HasSubstr("gone.bin")));
    EXPECT_THAT(failure_with("/extensionsRequired", {"EXT_novel"}), HasSubstr("requires the extension EXT_novel"));
    EXPECT_THAT(failure_with("/accessors/0/count", 4'000'000'000),
                HasSubstr("accessor 0: 4000000000 elements don't fit"));
    EXPECT_THAT(failure_with("/accessors/1/count", 3), HasSubstr("4 positions, but 3"));
    EXPECT_THAT(failure_with("/bufferViews/1/byteLength", 17), HasSubstr("buffer view 1 reaches past"));
    EXPECT_THAT(failure_with("/nodes/1/children", {0}), HasSubstr("node 0 has two parents or is its own"));
    EXPECT_THAT(failure_with("/nodes/1/mesh", 3), HasSubstr("node 1: there is no mesh 3"));
    EXPECT_THAT(error_of([&] { load(std::string(100'000, '[')); }), HasSubstr("nested deeper"));
    EXPECT_THAT(error_of([&] { load(""); }), HasSubstr("the file is empty"));
    data.indices[0] = 4;
    EXPECT_THAT(error_of([&] { load(); }), HasSubstr("the index 4 is past its 4 vertices"));
}

// Whatever loads has passed validate().
RC_GTEST_FIXTURE_PROP(GltfFiles, WithAnyValueReplacedEitherLoadOrNameTheFile, ()) {
    add_texture({{"bufferView", 1}, {"mimeType", "image/png"}});
    const Json values = document.flatten();
    for (int round = 0; round < 10; ++round) {
        const auto entry = std::next(values.begin(), *rc::gen::resize(100, rc::gen::inRange(0, count_of(values))));
        const Json value = *rc::gen::element<Json>(-1, 0, 1, 2, 77, 2'147'483'647, 1e300, UINT64_MAX, "x", nullptr,
                                                   Json::array(), Json::object());
        std::string message;
        log_of([&] { message = failure_with(entry.key(), value); });
        RC_ASSERT(message == error_of([] {}) || message.starts_with(scratch / "模型.GLTF"));
    }
}

RC_GTEST_FIXTURE_PROP(GltfFiles, CutAnywhereNameTheFile, ()) {
    const std::string whole = glb();
    const std::string part = whole.substr(0, *rc::gen::resize(100, rc::gen::inRange<size_t>(0, whole.size())));
    RC_ASSERT(error_of([&] { load(part); }).starts_with(scratch / "模型.GLTF"));
}

} // namespace
} // namespace lamina::test
