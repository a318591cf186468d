#include "gltf_geometry.hpp"
#include "samples.hpp"
#include "support/program.hpp"

#include <lamina/measure/difference.hpp>
#include <lamina/scene/limits.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using testing::ElementsAre;

TEST(GltfPrimitives, OfEveryModeBecomeLists) {
    const auto order_in = [](int mode) {
        GltfFile file;
        Json primitive = at("POSITION", file.accessor<vec3>({{0, 0, 0}, {1, 1, 0}, {2, 0, 0}, {3, 1, 0}}));
        primitive["mode"] = mode;
        file.add("nodes", {{"mesh", file.mesh(primitive)}});
        const Scene scene = file.load();
        std::string order = std::to_string(scene.meshes[0].corners()) + ":";
        for (const dvec3 corner : corners_of(scene))
            order += std::to_string(int(corner.x));
        return order;
    };
    const std::array<std::string, 7> expected{"1:0123", "2:0123",   "2:01122330", "2:011223",
                                              "3:012",  "3:012132", "3:120230"};
    for (int mode = 0; mode < 7; ++mode)
        EXPECT_EQ(order_in(mode), expected[size_t(mode)]);
    EXPECT_THAT(error_of([&] { order_in(7); }), HasSubstr("7 is not a primitive mode"));
}

TEST(GltfPrimitives, ThatShareOneLongListOfVerticesKeepOnlyTheirOwn) {
    GltfFile file;
    std::vector<vec3> positions;
    for (int i = 0; i < 1000; ++i)
        positions.emplace_back(i, i % 2, 0);
    Json primitive = at("POSITION", file.accessor(positions));
    primitive["attributes"]["NORMAL"] = file.accessor(std::vector(1000, vec3(0, 0, 1)));
    primitive["indices"] = file.accessor<uint32_t>({900, 7, 500});
    file.add("nodes", {{"mesh", file.mesh(primitive)}});
    const Scene scene = file.load();
    EXPECT_EQ(scene.meshes[0].positions.size(), 3);
    EXPECT_THAT(corners_of(scene), ElementsAre(dvec3(900, 0, 0), dvec3(7, 1, 0), dvec3(500, 0, 0)));
}

// Both files hold the octahedron whose corners are the axes' unit vectors, and whose normals are its positions.
// Debian's Draco exports a tinygltf of its own, which crashes on the first if it is linked before the real one.
TEST(GltfPrimitives, ComeOutOfDracoAndMeshopt) {
    for (const char* name : {"gltf/draco.gltf", "gltf/meshopt.gltf"}) {
        const Scene scene = load_model(seed(name));
        const std::vector<dvec3> corners = corners_of(scene);
        ASSERT_EQ(corners.size(), 24);
        double volume = 0;
        for (size_t i = 0; i < corners.size(); ++i) {
            EXPECT_THAT(scene.meshes[0].normals[scene.meshes[0].indices[i]], IsNear(corners[i], 0.02));
            if (i % 3 == 0) volume += dot(corners[i], cross(corners[i + 1], corners[i + 2])) / 6;
        }
        EXPECT_NEAR(volume, 4.0 / 3, 0.002) << name;
    }
    const Scene packed =
        load_model(seed("gltf/meshopt.gltf")); // in 1 s it turns a quarter about z, and moves 4 along x
    const dvec3 from = corners_of(packed)[0];
    EXPECT_THAT(corners_at(packed, 1)[0], IsNear(dvec3(4 - from.y, from.x, from.z), 0.005));
}

RC_GTEST_PROP(GltfPrimitives, WithAnyByteOfTheirBuffersChangedLoadAndPoseOrNameTheFile, ()) {
    for (const char* name : {"gltf/draco.gltf", "gltf/meshopt.gltf", "gltf/everything.gltf"}) {
        GltfFile file{Json::parse(read_file(seed(name)))};
        auto& uri = file.json["buffers"][0]["uri"].get_ref<std::string&>();
        uri[*rc::gen::resize(100, rc::gen::inRange(uri.find(',') + 1, uri.size()))] =
            *rc::gen::element('A', 'Q', 'g', '/');
        std::string message;
        log_of([&] {
            message = error_of([&] {
                Scene scene = file.load();
                pose(scene, 0.5);
            });
        });
        RC_ASSERT(message == error_of([] {}) || message.find("model.gltf: ") != std::string::npos);
    }
}

TEST(GltfPrimitives, OfTheDuckAreAlikeInEveryEncoding) {
    SKIP_WITHOUT(shared_data("gltf/Duck"));
    const Scene plain = load_model(shared_data("gltf/Duck/Duck.glb"));
    for (const char* encoding : {"Draco", "Embedded", "Quantized"}) {
        const Scene scene = load_model(shared_data(fmt::format("gltf/Duck/glTF-{}/Duck.gltf", encoding)));
        EXPECT_EQ(triangle_count(scene), triangle_count(plain));
        EXPECT_THAT(bounds_of(scene).high, IsNear(bounds_of(plain).high, 0.002));
        EXPECT_EQ(scene.images.size(), 1);
    }
}

TEST(GltfScenes, PlaceInstancesBelowTheirNode) {
    GltfFile file = one_triangle();
    file.json["nodes"][0]["translation"] = {0, 0, 5};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.accessor<vec3>({{0, 0, 0}, {10, 0, 0}})},
        {"ROTATION", file.accessor<vec4>({{0, 0, 0, 1}, {0, 0, root_half, root_half}})},
        {"SCALE", file.accessor<vec3>({{1, 1, 1}, {2, 1, 1}})}};
    const Scene scene = file.load();
    EXPECT_EQ(scene.meshes.size(), 1);
    EXPECT_THAT(corners_of(scene, 0)[1], IsNear(dvec3(1, 0, 5), 1e-6));
    EXPECT_THAT(corners_of(scene, 1)[1], IsNear(dvec3(10, 2, 5), 1e-6));
    EXPECT_TRUE(scene.rigs.empty());
}

TEST(GltfScenes, AndVariantsAreChosenByNameOrNumber) {
    GltfFile file = one_triangle();
    file.add("nodes", {{"mesh", 0}, {"translation", {7, 0, 0}}});
    file.json.merge_patch(Json::parse(R"({
        "scene": 1, "scenes": [{"name": "Near", "nodes": [0]}, {"nodes": [1]}],
        "materials": [{}, {}], "extensions": {"KHR_materials_variants": {"variants": [{"name": "Red"}, {"name": "Blue"}]}}})"));
    file.json["meshes"][0]["primitives"][0].merge_patch(Json::parse(
        R"({"material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}})"));
    const auto seen = [&](const ModelChoice& choice) {
        const Scene scene = file.load(choice);
        return dvec3(scene.objects.size(), corners_of(scene)[0].x, scene.objects[0].material);
    };
    EXPECT_EQ(seen({}), dvec3(1, 7, 0));
    EXPECT_EQ(seen({.scene = "near", .variant = "Red"}), dvec3(1, 0, 0));
    EXPECT_EQ(seen({.scene = "0", .variant = "blue"}), dvec3(1, 0, 1));
    EXPECT_THAT(error_of([&] { seen({.variant = "Blu"}); }), HasSubstr("did you mean 'Blue'"));
    EXPECT_THAT(error_of([&] { seen({.scene = "2"}); }), HasSubstr("unknown scene '2'"));
    EXPECT_THAT(error_of([&] { seen({.animation = "Walk"}); }), HasSubstr("unknown animation 'Walk'"));
}

TEST(GltfScenes, TakeWebpImagesAndNamesWithAnyCharacters) {
    const Scratch scratch;
    for (const auto& [uri, name] :
         {std::pair("a+b%20c.webp", "a+b c.webp"), {"%E7%BA%A2.webp", "红.webp"}, {"5% x.webp", "5% x.webp"}}) {
        scratch.write(name, read_file(seed("image/ramp.webp")));
        GltfFile file = one_triangle();
        file.json.merge_patch(Json::parse(R"({"extensionsRequired": ["EXT_texture_webp"],
            "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
            "materials": [{"emissiveTexture": {"index": 0.0}}]})"));
        file.add("images", {{"uri", uri}});
        file.json["meshes"][0]["primitives"][0]["material"] = 0;
        EXPECT_EQ(load_model(file.write(scratch)).images.at(0).at(1, 0), glm::u8vec4(40, 170, 7, 245));
    }
}

TEST(GltfScenes, PastALimitAreRefused) {
    GltfFile chain = one_triangle();
    for (size_t node = 0; node + 1 < max_node_depth; ++node)
        chain.add("nodes", {{"children", {node}}, {"translation", {1, 0, 0}}});
    EXPECT_EQ(corners_of(chain.load())[0].x, max_node_depth - 1);
    chain.add("nodes", {{"children", {max_node_depth - 1}}});
    EXPECT_THAT(error_of([&] { chain.load(); }), HasSubstr("10001 levels of nodes are past the limit"));

    GltfFile file = one_triangle();
    const int zeros = file.add("accessors", {{"componentType", 5126}, {"type", "VEC3"}, {"count", 15'000'000}});
    file.json["meshes"][0]["primitives"] = std::vector(21, at("POSITION", zeros));
    EXPECT_THAT(error_of([&] { file.load(); }), HasSubstr("105000000 triangles are past the limit"));
    file.json["meshes"][0]["primitives"] = std::vector(1, at("POSITION", zeros));
    file.json["nodes"] = std::vector(201, Json{{"mesh", 0}});
    EXPECT_THAT(error_of([&] { file.load(); }), HasSubstr("drawn triangles are past the limit"));
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"] = at("SCALE", zeros);
    EXPECT_THAT(error_of([&] { file.load(); }), HasSubstr("15000000 instances are past the limit"));
    file.json["nodes"] = std::vector(max_nodes + 1, Json::object());
    EXPECT_THAT(error_of([&] { file.load(); }), HasSubstr("1000001 nodes are past the limit"));
}

IN_EACH_RENDERER(LinesAndPoints);

TEST_P(LinesAndPoints, ShowInTheirColoursWhereTheyAreUnlessHidden) {
    GltfFile file;
    const auto add = [&](int mode, const std::vector<vec3>& positions, vec3 color) {
        Json primitive = at("POSITION", file.accessor(positions));
        primitive["attributes"]["COLOR_0"] = file.accessor(std::vector(positions.size(), color));
        primitive["mode"] = mode;
        file.add("nodes", {{"mesh", file.mesh(primitive)}});
    };
    add(1, {{-16, 8.5, 0}, {16, 8.5, 0}}, {1, 0, 0});
    add(0, {{-8, -8, 0}, {8, -8, 0}}, {0, 1, 0});
    add(4, {{0, -99, 1}, {99, 0, 1}, {0, 99, 1}}, {0, 0, 0}); // covers the right half
    Scene scene = file.load();
    scene.cameras = {{.eye = {0, 0, 5}, .orthographic_height = 32}};
    scene.lights = {{.kind = LightKind::directional, .direction = {0, 0, 1}}}; // from behind
    const FloatImage image = floats(scene, pipeline, {32, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const bool on_point = (x == 7 || x == 8) && (y == 23 || y == 24);
            EXPECT_THAT(image.at(x, y), IsNear(vec3(y == 7 && x < 16, on_point, 0), 0.02)) << x << ", " << y;
        }
    }
}

} // namespace
} // namespace lamina::test
