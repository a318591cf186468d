#include "gltf_file.hpp"
#include "support/program.hpp"

#include <lamina/measure/difference.hpp>

namespace lamina::test {
namespace {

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
