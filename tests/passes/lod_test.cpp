#include "support/rendering.hpp"

#include <lamina/scene/normals.hpp>

namespace lamina::test {
namespace {

using Lod = WithContext;

constexpr ivec2 size(200);

TEST_F(Lod, ABallLosesTrianglesWithDistanceAndKeepsItsOutlineWithinTheError) {
    Scene scene{.environment = vec3(0.01f)};
    add_unlit(scene, shapes::sphere(128), vec3(1), dmat4(1));
    const Pipeline pipeline = pipeline_of({"lod", "gbuffer", "deferred"});
    pipeline.prepare(scene);
    Renderer renderer(scene);
    uint64_t before = triangle_count(scene);
    for (const double away : {3, 10, 40}) {
        const Camera camera{.eye = {0, 0, away}};
        const uint64_t now = triangles_drawn(renderer, pipeline, camera, size);
        EXPECT_LT(now, before * 2 / 3);
        before = now;
        const double radius = 100 * std::tan(std::asin(1 / away)) / std::tan(glm::radians(22.5));
        const FloatImage image = floats(renderer, pipeline, camera, size);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const double outside = length(dvec2(x, y) - 99.5) - radius;
                ASSERT_TRUE(std::abs(outside) < 1.5 || (image.at(x, y).r > 0.5f) == (outside < 0))
                    << away << ": " << outside;
            }
        }
    }
    EXPECT_EQ(triangles_drawn(renderer, pipeline, {.eye = {0, 0, 500}}, size), 0); // about a pixel across
}

TEST_F(Lod, AFloorOfTilesThatAreEachTooSmallToSeeStaysWhole) {
    Scene scene{.cameras = {{.eye = {0, 0, 5}, .orthographic_height = 2}}, .environment = vec3(0.01f)};
    add_unlit(scene, shapes::box(), vec3(1), place({}, dvec3(0.005)));
    for (int i = 0; i < 96 * 96; ++i)
        scene.add(0, 0, place(dvec3(dvec2(ivec2(i % 96, i / 96) - 48) + 0.5, 0) / 100.0, dvec3(0.005)));
    const Image with = picture(scene, pipeline_of({"lod", "culling", "gbuffer", "deferred"}), size);
    EXPECT_EQ(psnr(with, picture(scene, pipeline_of({"gbuffer", "deferred"}), size)), identical_db);
    EXPECT_EQ(with.at(100, 100).r, 255);
}

TEST_F(Lod, AFlatMeshLosesTrianglesOnlyWhereItsTextureStaysInPlace) {
    for (const float warp : {0.f, 0.1f}) {
        Scene scene{.cameras = {{.eye = {0, 3, 0.5}}}, .environment = vec3(0.01f)};
        Mesh mesh = shapes::plane(1, 32);
        for (vec2& uv : mesh.uvs)
            uv += warp * sin(9.f * vec2(uv.y, uv.x));
        add_unlit(scene, mesh, vec3(1), dmat4(1));
        const glm::u8vec4 black(0, 0, 0, 255);
        const glm::u8vec4 white(255);
        scene.materials[0].base_color_map.image = scene.add(Image{{2, 2}, {black, white, white, black}});
        const Pipeline pipeline = pipeline_of({"lod", "gbuffer", "deferred"});
        EXPECT_GT(psnr(picture(scene, pipeline, size), picture(scene, pipeline_of({"gbuffer", "deferred"}), size)), 40);
        if (warp > 0) continue;
        pipeline.prepare(scene);
        Renderer renderer(scene);
        EXPECT_LT(triangles_drawn(renderer, pipeline, scene.cameras[0], size), triangle_count(scene) / 20);
    }
}

TEST_F(Lod, AFacetedMeshGetsLevelsToo) {
    Mesh faceted = shapes::sphere(96);
    faceted.uvs.clear();
    make_normals(faceted, 0);
    Scene scene;
    add_unlit(scene, faceted, vec3(1), dmat4(1));
    pipeline_of({"lod"}).prepare(scene);
    ASSERT_GE(scene.meshes[0].levels.size(), 3);
    EXPECT_LE(scene.meshes[0].levels[2].indices.size(), faceted.indices.size() / 6);
}

TEST_F(Lod, LeavesAFlatMeshItsVerticesWhereAHookMovesThem) {
    Scene scene{.cameras = {{.eye = {0, 2, 3}}}, .environment = vec3(0.1f)};
    add_unlit(scene, shapes::plane(1, 32), vec3(1), dmat4(1));
    const Scratch scratch;
    Pipeline pipeline = pipeline_of({"lod", "gbuffer", "deferred"});
    pipeline.add({scratch.write("wave.surface.glsl",
                                "void on_vertex(inout Vertex v) { v.position.y += 0.2 * sin(9.0 * v.uv.x); }")});
    const Image with = picture(scene, pipeline, size);
    pipeline.disable("lod");
    EXPECT_EQ(psnr(with, picture(scene, pipeline, size)), identical_db);
}

TEST_F(Lod, OpensNoSeam) {
    Scene scene;
    add_unlit(scene, shapes::sphere(64), vec3(1), dmat4(1));
    pipeline_of({"lod"}).prepare(scene);
    const Mesh& mesh = scene.meshes[0];
    for (const Mesh::Level& level : mesh.levels) {
        dvec3 sum(0); // of a closed surface's areas, each along its normal
        for (auto corner = level.indices.begin(); corner != level.indices.end(); corner += 3)
            sum += cross(mesh.positions[corner[1]] - mesh.positions[*corner],
                         mesh.positions[corner[2]] - mesh.positions[*corner]);
        EXPECT_LT(length(sum), 1e-4) << level.indices.size();
    }
}

} // namespace
} // namespace lamina::test
