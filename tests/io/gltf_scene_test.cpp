#include "gltf_file.hpp"
#include "samples.hpp"
#include "support/program.hpp"

#include <lamina/app/scene_file.hpp>
#include <lamina/measure/difference.hpp>
#include <lamina/scene/limits.hpp>
#include <lamina/scene/rig.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using testing::ElementsAre;

const float root_half = std::sqrt(0.5f);
const std::vector<vec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Json at(const char* attribute, int accessor) {
    return {{"attributes", {{attribute, accessor}}}};
}

GltfFile one_triangle() {
    GltfFile file;
    file.add("nodes", {{"mesh", file.mesh(at("POSITION", file.accessor(triangle)))}});
    return file;
}

// The corners of an object's primitives, in the world.
std::vector<dvec3> corners_of(const Scene& scene, size_t object = 0) {
    std::vector<dvec3> corners;
    const Mesh& mesh = scene.meshes.at(scene.objects.at(object).mesh);
    for (const uint32_t index : mesh.indices)
        corners.emplace_back(scene.objects[object].world_from_object * dvec4(mesh.positions[index], 1));
    return corners;
}

std::vector<dvec3> corners_at(Scene scene, double time, size_t object = 0) {
    pose(scene, time);
    return corners_of(scene, object);
}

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

TEST(GltfAnimation, InterpolatesAsTheSpecificationSays) {
    const auto moved = [](const char* path, const auto& values, const char* interpolation, double time) {
        GltfFile file = one_triangle();
        file.animate(0, path, values, interpolation);
        return corners_at(file.load(), time)[1]; // which is (1, 0, 0) at rest
    };
    const std::vector<vec3> there{{0, 0, 0}, {0, 8, 0}};
    EXPECT_EQ(moved("translation", there, "STEP", 1.9).y, 0);
    EXPECT_EQ(moved("translation", there, "STEP", 2).y, 8);
    EXPECT_EQ(moved("translation", there, "LINEAR", 0.5).y, 2);
    EXPECT_EQ(moved("translation", there, "LINEAR", 4.5).y, 2); // it loops
    EXPECT_EQ(moved("translation", there, "LINEAR", -1).y, 0);
    EXPECT_EQ(moved("scale", std::vector{vec3(1), vec3(5)}, "LINEAR", 1).x, 3);

    // y = t^3 has the slopes 0 and 12 at its ends. The outer tangents are not used.
    const std::vector<vec3> cube{vec3(99), vec3(0), vec3(0), {0, 12, 0}, {0, 8, 0}, vec3(99)};
    EXPECT_NEAR(moved("translation", cube, "CUBICSPLINE", 1.5).y, 3.375, 1e-9);

    // At an even speed, and the short way round although the second quaternion is negated.
    const std::vector<vec4> quarter{{0, 0, 0, 1}, {0, 0, -root_half, -root_half}};
    EXPECT_THAT(moved("rotation", quarter, "LINEAR", 0.5), IsNear(dvec3(std::cos(pi / 8), std::sin(pi / 8), 0), 1e-6));
    const std::vector<vec4> eased{vec4(0), {0, 0, 0, 1}, vec4(0), vec4(0), {0, 0, root_half, root_half}, vec4(0)};
    EXPECT_THAT(moved("rotation", eased, "CUBICSPLINE", 1), IsNear(dvec3(root_half, root_half, 0), 1e-6));
}

TEST(GltfAnimation, PlaysTheFirstAndAllThatMoveOtherNodes) {
    GltfFile file = one_triangle();
    file.add("nodes", {{"mesh", 0}});
    file.add("nodes", {{"mesh", 0}});
    for (const auto& [node, end] : {std::pair(0, 1.f), {0, 2.f}, {1, 3.f}})
        file.animate(node, "translation", std::vector{vec3(0), vec3(end)});
    const auto ends = [&](const std::string& animation) {
        const Scene scene = file.load({.animation = animation});
        EXPECT_FALSE(scene.objects[2].mount);
        return dvec2(corners_at(scene, 2, 0)[0].x, corners_at(scene, 2, 1)[0].x);
    };
    EXPECT_EQ(ends(""), dvec2(1, 3));
    EXPECT_EQ(ends("1"), dvec2(2, 0));
}

TEST(GltfAnimation, CarriesLightsAndCamerasAlsoWhereASceneFilePutsThem) {
    GltfFile file = one_triangle();
    file.json.merge_patch(Json::parse(R"({
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
        "nodes": [{"mesh": 0, "children": [1]},
                  {"camera": 0, "translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})"));
    file.animate<vec4>(0, "rotation", {{0, 0, 0, 1}, {0, root_half, 0, root_half}});
    Scene scene = file.load();
    pose(scene, 2);
    EXPECT_EQ(scene.cameras[0].orthographic_height, 4);
    EXPECT_THAT(scene.cameras[0].eye, IsNear(dvec3(3, 0, 0), 1e-6));
    EXPECT_THAT(normalize(scene.cameras[0].target - scene.cameras[0].eye), IsNear(dvec3(-1, 0, 0), 1e-6));

    const Scratch scratch;
    file.write(scratch);
    scene = load_scene_file(scratch.write("two.toml", "[[objects]]\nmodel = 'model.gltf'\nanimation = 0\nscale = 2\n"
                                                      "positions = [[0, 0, 0], [0, 10, 0]]"))
                .staged.scene;
    pose(scene, 2);
    EXPECT_THAT(scene.lights.at(1).position, IsNear(dvec3(6, 10, 0), 1e-6));
    EXPECT_THAT(scene.lights[1].direction, IsNear(vec3(-1, 0, 0), 1e-6));
    EXPECT_THAT(corners_of(scene, 1)[1], IsNear(dvec3(0, 10, -2), 1e-6));
}

TEST(GltfMorphs, AddTheirWeightedOffsetsAndShadeFlatWithoutNormals) {
    GltfFile file = one_triangle();
    file.json["meshes"][0]["weights"] = {0.5, 0};
    file.json["meshes"][0]["primitives"][0]["targets"] = {{{"POSITION", file.accessor<vec3>({{}, {0, 0, 2}, {}})}},
                                                          {{"POSITION", file.accessor(std::vector(3, vec3(0, 4, 0)))}}};
    file.add("nodes", {{"mesh", 0}, {"weights", {0, 1}}});
    const Scene still = file.load();
    EXPECT_EQ(corners_of(still, 0)[1], dvec3(1, 0, 1));
    EXPECT_THAT(still.meshes[0].normals[0], IsNear(vec3(-root_half, 0, root_half), 1e-6));
    EXPECT_EQ(corners_of(still, 1)[1], dvec3(1, 4, 0));
    EXPECT_TRUE(still.rigs.empty());

    file.animate<float>(1, "weights", {0, 0, 1, 0.5f});
    EXPECT_EQ(corners_at(file.load(), 1, 1)[1], dvec3(1, 1, 1));
    EXPECT_EQ(corners_at(file.load(), 1, 0)[1], dvec3(1, 0, 1));
}

TEST(GltfSkins, BlendAllSetsOfJointsFarFromTheOriginAndIgnoreTheirMeshsNode) {
    GltfFile file = one_triangle();
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [50, 50, 50]},
        {"translation": [1000000.01, 0, 0], "children": [2]}, {"translation": [0, 3, 0]}])");
    file.add("skins", {{"joints", {1, 2}}, {"inverseBindMatrices", file.accessor<mat4>({mat4(1), place({0, -1, 0})})}});
    Json& attributes = file.json["meshes"][0]["primitives"][0]["attributes"];
    for (const uint16_t set : {uint16_t{0}, uint16_t{1}}) {
        attributes[fmt::format("JOINTS_{}", set)] = file.accessor(std::vector(3, glm::u16vec4(set, 9, 9, 9)));
        attributes[fmt::format("WEIGHTS_{}", set)] =
            file.accessor(std::vector(3, vec4(set == 0 ? 0.75 : 0.25, 0, 0, 0)));
    }
    EXPECT_THAT(corners_of(file.load())[1], IsNear(dvec3(1000001.01, 0.5, 0), 1e-6));
    file.json["skins"][0]["joints"] = {1};
    EXPECT_THAT(error_of([&] { file.load(); }), HasSubstr("skin 0 has no joint 1"));
}

TEST(GltfSkins, CannotThrowAVertexOutOfRange) {
    GltfFile file = one_triangle();
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {}])");
    file.add("skins", {{"joints", {1}}, {"inverseBindMatrices", file.accessor<mat4>({place({}, dvec3(1e30))})}});
    Json& attributes = file.json["meshes"][0]["primitives"][0]["attributes"];
    attributes["JOINTS_0"] = file.accessor(std::vector(3, glm::u16vec4(0)));
    attributes["WEIGHTS_0"] = file.accessor(std::vector(3, vec4(1, 0, 0, 0)));
    Mesh mesh = file.load().meshes.at(0);
    EXPECT_EQ(cluster(mesh).whole.index_count, 3);
    mesh.positions.at(0).x = 1e30f;
    EXPECT_THAT(error_of([&] { validate(mesh); }), HasSubstr("past 1e18"));
}

// A ball over a floor, in sunlight. `ball` adds its node.
Scene ball_scene(const std::function<void(GltfFile&, Json)>& ball) {
    GltfFile file;
    file.add("materials", {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
    Json primitive = file.primitive(shapes::sphere(32));
    primitive["material"] = 0;
    ball(file, primitive);
    primitive = file.primitive(shapes::plane());
    primitive["material"] = 0;
    file.add("nodes", {{"mesh", file.mesh(primitive)}, {"scale", {4, 4, 4}}});
    Scene scene = file.load();
    scene.lights = {daylight_sun()};
    scene.environment = vec3(0.2f);
    return scene;
}

IN_EACH_RENDERER(Animation);

TEST_P(Animation, ByNodeSkinOrMorphLooksLikeTheStillModelInThatPoseWithItsShadow) {
    const auto picture_at = [&](Renderer& renderer, std::optional<double> time) {
        return read_image(renderer.draw(pipeline, {.camera = {.eye = {3, 5, 7}},
                                                   .size = {96, 64},
                                                   .time = time.value_or(2),
                                                   .checked = true,
                                                   .at_rest = !time}));
    };
    // Each starts far out of view, and ends at (0, 2, 0), squashed; by node and skin mirrored too.
    const Json away{-90, 2, 0};
    const auto by_node = [](GltfFile& file, int node) {
        file.animate<vec3>(node, "translation", {{-90, 2, 0}, {0, 2, 0}});
        const int parent = file.add("nodes", {{"children", {node}}});
        file.animate<vec3>(parent, "scale", {vec3(1), {-2, 1, 1}});
    };
    const size_t count = shapes::sphere(32).positions.size();
    const std::vector<std::function<void(GltfFile&, Json)>> ways{
        [&](GltfFile& file, const Json& primitive) {
            by_node(file, file.add("nodes", {{"mesh", file.mesh(primitive)}, {"translation", away}}));
        },
        [&](GltfFile& file, Json primitive) {
            primitive["attributes"]["JOINTS_0"] = file.accessor(std::vector(count, glm::u16vec4(1, 0, 0, 0)));
            primitive["attributes"]["WEIGHTS_0"] = file.accessor(std::vector(count, vec4(1, 0, 0, 0)));
            const int still = file.add("nodes", {{"mesh", file.mesh(primitive)}, {"skin", 0}});
            const int joint = file.add("nodes", {{"translation", away}});
            file.add("skins", {{"joints", {still, joint}}});
            by_node(file, joint);
        },
        [&](GltfFile& file, Json primitive) {
            Mesh offsets = shapes::sphere(32);
            for (size_t i = 0; i < count; ++i) {
                offsets.positions[i] = {90 + offsets.positions[i].x, 0, 0};
                offsets.normals[i] = normalize(offsets.normals[i] * vec3(0.5f, 1, 1)) - offsets.normals[i];
            }
            primitive["targets"] = Json::array({file.primitive(offsets)["attributes"]});
            file.animate<float>(file.add("nodes", {{"mesh", file.mesh(primitive)}, {"translation", away}}), "weights",
                                {0, 1});
        }};
    Renderer still(ball_scene([](GltfFile& file, const Json& primitive) {
        file.add("nodes", {{"mesh", file.mesh(primitive)}, {"translation", {0, 2, 0}}, {"scale", {2, 1, 1}}});
    }));
    const Image expected = picture_at(still, 2);
    for (size_t way = 0; way < ways.size(); ++way) {
        Renderer renderer(ball_scene(ways[way]));
        const Image at_rest = picture_at(renderer, std::nullopt);
        EXPECT_LT(psnr(at_rest, expected), 25) << way;
        EXPECT_GT(psnr(picture_at(renderer, 2), expected), 40) << way;
        EXPECT_EQ(picture_at(renderer, std::nullopt).pixels, at_rest.pixels) << way;
    }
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

// A ball on a box on a floor, with the transform in its node, in its vertices, or in an OBJ's.
struct DefaultPictures : testing::Test {
    Scratch scratch;
    std::vector<std::pair<Mesh, dmat4>> parts{{shapes::sphere(24), place({0.2, 0.6, 0}, dvec3(0.2))},
                                              {shapes::box(), place({0, 0.2, 0}, {0.4, 0.2, 0.3})},
                                              {shapes::plane(), dmat4(1)}};

    std::string gltf(const dmat4& transform, bool baked) const {
        GltfFile file;
        file.add("materials", {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
        for (auto [mesh, placed] : parts) {
            for (vec3& position : mesh.positions)
                position = (baked ? transform : dmat4(1)) * placed * dvec4(position, 1);
            Json primitive = file.primitive(mesh);
            primitive["material"] = 0;
            const auto matrix = std::bit_cast<std::array<double, 16>>(baked ? dmat4(1) : transform);
            file.add("nodes", {{"mesh", file.mesh(primitive)}, {"matrix", matrix}});
        }
        return file.write(scratch);
    }

    std::string obj(const dmat4& transform) const {
        std::string text;
        for (const auto& [mesh, placed] : parts) {
            for (size_t i = 0; i < mesh.indices.size(); ++i) {
                const dvec3 point = transform * placed * dvec4(mesh.positions[mesh.indices[i]], 1);
                text += fmt::format("v {} {} {}\n{}", point.x, point.y, point.z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
            }
        }
        return scratch.write("model.obj", text);
    }

    Image rendered(const std::string& file) const {
        const Outcome outcome = run_lamina(scratch, "render " + file + " --strict --size 160x90 -o picture.png");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return load_image(scratch / "picture.png");
    }
};

const dmat4 tiny = place({}, dvec3(1e-5));
const dmat4 huge = place({}, dvec3(5e4));
const dmat4 distant = place({1e6 + 0.1, -3e5, 7e5});

TEST_F(DefaultPictures, OfAGltfAreTheSameAtAnySizeAndDistance) {
    const Image usual = rendered(gltf(dmat4(1), false));
    for (const auto& [transform, baked] : {std::pair(tiny, false), {tiny, true}, {huge, true}, {distant, false}})
        EXPECT_GT(psnr(rendered(gltf(transform, baked)), usual), 38) << transform[0][0];
}

TEST_F(DefaultPictures, OfAnObjAreTheSameAtAnySizeAndDistance) {
    const Image usual = rendered(obj(dmat4(1)));
    EXPECT_GT(mean_of(usual).g, 0.25f);
    for (const dmat4& transform : {tiny, huge, distant})
        EXPECT_GT(psnr(rendered(obj(transform)), usual), 38) << transform[0][0];
}

} // namespace
} // namespace lamina::test
