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
