#include "support/rendering.hpp"

namespace lamina::test {
namespace {

struct Models : testing::Test {
    Scratch scratch;

    Scene load(const std::string& name, const std::string& text) const { return load_model(scratch.write(name, text)); }
};

const std::string quad = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

void expect_the_quad(const Scene& scene) {
    EXPECT_EQ(triangle_count(scene), 2);
    EXPECT_EQ(bounds_of(scene).high, dvec3(2, 1, 0));
    for (const vec3 normal : scene.meshes.at(0).normals)
        EXPECT_THAT(normal, IsNear(vec3(0, 0, 1), 1e-6));
}

TEST_F(Models, AnObjHasPhongMaterialsAndUprightTextures) {
    scratch.write("Paint.MTL",
                  "\xEF\xBB\xBFnewmtl red\r\nKd 1 0.5 0\r\nKs 0.25 0.25 0.25\r\nNs 50\r\nmap_Kd maps\\Dot.ppm\r\n");
    scratch.write("dot.ppm", "P6\n# a comment\n1 1\n255\nabc");
    const Scene scene = load("my quad.OBJ", "mtllib paint.mtl\n" + quad + "usemtl red\nf 1/1 2/2 3/3 4/4\n");
    expect_the_quad(scene);
    const Material& material = scene.materials.at(scene.objects.at(0).material);
    EXPECT_EQ(material.shading, Shading::phong);
    EXPECT_EQ(vec3(material.base_color.g, material.specular.r, material.shininess), vec3(0.5f, 0.25f, 50));
    EXPECT_EQ(scene.images.at(material.base_color_map.image.value()).at(0, 0).g, 'b');
    for (size_t i = 0; const vec3 position : scene.meshes[0].positions)
        EXPECT_EQ(scene.meshes[0].uvs[i++].y, 1 - position.y); // an image's top row is at v = 0
}

TEST_F(Models, AnObjReadsTheSameAsPeopleSaveAndTypeIt) {
    expect_the_quad(load("a.obj", "\xEF\xBB\xBF" + quad + "f 1 2 3 4"));
    expect_the_quad(load("b.obj", "\r\nv 0 0 0  \r\n  v  2 0 0\r\n\r\n\tv\t2 1 0\r\nv 0 1 0\r\n f 1 2 3 4 \r\n"));
}

TEST_F(Models, AnStlWithZeroNormalsGetsRealOnes) {
    const auto facet = [](const char* corners) {
        return fmt::format("facet normal 0 0 0\nouter loop\n{}\nendloop\nendfacet\n", corners);
    };
    expect_the_quad(load("a.stl", "solid a\n" + facet("vertex 0 0 0\nvertex 2 0 0\nvertex 2 1 0") +
                                      facet("vertex 0 0 0\nvertex 2 1 0\nvertex 0 1 0") + "endsolid a\n"));
}

TEST_F(Models, MadeNormalsAreSharpAtCreasesAndSmoothElsewhere) {
    const auto normals_of_roof = [&](double height) {
        const Scene scene =
            load("roof.ply",
                 fmt::format(
                     "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n"
                     "element face 2\nproperty list uchar int vertex_indices\nend_header\n-1 0 0\n-1 0 1\n0 {0} 1\n0 "
                     "{0} 0\n1 0 1\n1 0 0\n4 0 1 2 3\n4 3 2 4 5\n",
                     height));
        std::vector<double> on_ridge;
        for (const uint32_t index : scene.meshes.at(0).indices)
            if (scene.meshes[0].positions[index].x == 0) on_ridge.push_back(std::abs(scene.meshes[0].normals[index].x));
        return on_ridge;
    };
    EXPECT_THAT(normals_of_roof(1),
                AllOf(testing::SizeIs(6), testing::Each(testing::DoubleNear(std::sqrt(0.5), 1e-5))));
    EXPECT_THAT(normals_of_roof(0.2), testing::Each(testing::DoubleNear(0, 1e-5)));
}

TEST_F(Models, AnMtlsShorthandsAndMapsMeanWhatItsAuthorMeant) {
    scratch.write("grey.ppm", "P6 1 1 255\nAAA");
    scratch.write("blue.ppm", "P6 1 1 255\n\x80\x80\xFF");
    const auto with = [&](const std::string& lines) {
        scratch.write("a.mtl", "newmtl a\n" + lines);
        Scene scene = load("a.obj", "mtllib a.mtl\n" + quad + "usemtl a\nf 1/1 2/2 3/3 4/4\n");
        return std::pair(scene.materials.at(scene.objects.at(0).material), scene.images);
    };
    EXPECT_EQ(with("Kd 0.5").first.base_color, vec4(0.5f, 0.5f, 0.5f, 1));
    EXPECT_EQ(with("Tr 0.25").first.base_color.a, 0.75f);
    EXPECT_EQ(with("map_Kd grey.ppm").first.base_color, vec4(1));
    EXPECT_EQ(with("Kd 0.25\nmap_Kd grey.ppm").first.base_color.g, 0.25f);
    EXPECT_EQ(with("map_Ke grey.ppm").first.emission, vec3(1));
    EXPECT_TRUE(with("map_Bump -bm 1 blue.ppm").first.normal_map.image);
    EXPECT_TRUE(with("bump grey.ppm").first.height_map.image);
    const auto [cut_out, images] = with("map_Kd blue.ppm\nmap_d grey.ppm");
    EXPECT_EQ(cut_out.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(images.at(cut_out.base_color_map.image.value()).at(0, 0), glm::u8vec4(128, 128, 255, 'A'));
    EXPECT_EQ(log_of([&] { with("map_Kd -s 1 1 1 -o 0 0 0 grey.ppm"); }), "");
    const TextureMap tiled = with("map_Kd -s 10 2 -clamp on -o 0.5 0.25 0 grey.ppm").first.base_color_map;
    EXPECT_EQ(vec4(tiled.scale, tiled.offset), vec4(10, 2, 0.5f, -1.25f)); // v = 1, the bottom, is read at 1 - 0.25
    EXPECT_EQ(tiled.sampling.wrap_u, gl::Wrap::clamp);
    EXPECT_THAT(log_of([&] { load("b.obj", "mtllib a.mtl\n" + quad + "usemtl b\nf 1 2 3\n"); }),
                HasSubstr("'b' is not defined"));
}

TEST_F(Models, AnObjMayHaveSeveralMaterialFilesAndNamesInAnyScript) {
    scratch.write("empty one.mtl", "");
    scratch.write("краски.mtl", "newmtl 深 红  \r\n\r\n  Kd .5 0 0");
    const std::string rest = "\n" + quad + "usemtl 深 红\nf 1 2 3 4\n";
    const Scene scene = load("a.obj", "mtllib empty one.mtl краски.mtl" + rest);
    EXPECT_EQ(scene.materials.at(scene.objects.at(0).material).base_color, vec4(0.5f, 0, 0, 1));
    EXPECT_THAT(log_of([&] { load("a.obj", "mtllib empty one.mtl" + rest); }), HasSubstr("is not defined"));
}

TEST_F(Models, AMissingMaterialFileIsNamed) {
    EXPECT_THAT(log_of([&] { expect_the_quad(load("a.obj", "mtllib gone.mtl\n" + quad + "f 1 2 3 4\n")); }),
                HasSubstr("gone.mtl"));
}

TEST_F(Models, AFileThatCannotBeReadIsNamedEvenIfItBringsAssimpDown) {
    const std::string cut_ply =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0";
    EXPECT_THAT(error_of([&] { load("cut.ply", cut_ply); }), HasSubstr("cut.ply: "));
    EXPECT_THAT(error_of([&] { load("header.ply", cut_ply.substr(0, 45)); }), HasSubstr("header.ply: "));
    EXPECT_THAT(error_of([&] { load("notes.txt", "Dear reader"); }), HasSubstr("notes.txt: "));
    EXPECT_THAT(error_of([&] { load_model(scratch / "gone.obj"); }), HasSubstr("gone.obj: No such file"));
}

TEST(Images, SurviveTheWayThroughAFile) {
    const Scratch scratch;
    const Image bytes{{3, 1}, {{1, 2, 3, 255}, {250, 0, 9, 255}, {7, 7, 7, 255}}};
    save_image(scratch / "a.PNG", bytes);
    EXPECT_EQ(load_image(scratch / "a.PNG").pixels, bytes.pixels);
    const FloatImage floats{{1, 2}, {{1e-7f, 2, 3e9f, 1}, {0, -1, 0.1f, 1}}};
    save_exr(scratch / "a.exr", floats);
    EXPECT_EQ(load_exr(scratch / "a.exr").pixels, floats.pixels);
}

} // namespace
} // namespace lamina::test
