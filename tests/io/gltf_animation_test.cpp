#include "gltf_geometry.hpp"
#include "support/program.hpp"

#include <lamina/app/scene_file.hpp>
#include <lamina/measure/difference.hpp>

namespace lamina::test {
namespace {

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

} // namespace
} // namespace lamina::test
