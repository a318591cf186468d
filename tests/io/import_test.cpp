#include "samples.hpp"
#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/base/random.hpp>
#include <lamina/base/stopwatch.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/settings.hpp>
#include <lamina/io/vbo.hpp>

#include <sys/stat.h>

#include <locale>

namespace lamina::test {
namespace {

using namespace std::literals;

struct Imports : testing::Test {
    Scratch scratch;

    Scene load(const std::string& name, const std::string& text) const { return load_model(scratch.write(name, text)); }
    std::string failure_of(const std::string& name, const std::string& text) const {
        return error_of([&] { load(name, text); });
    }
};

std::string ply_header(const std::string& format, const std::string& type, size_t vertices, const std::string& more) {
    return fmt::format(
        "ply\nformat {0} 1.0\nelement vertex {1}\nproperty {2} x\nproperty {2} y\nproperty {2} z\n{3}end_header\n",
        format, vertices, type, more);
}

const std::string one_face = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string text_ply = ply_header("ascii", "float", 3, one_face) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2";
const std::string binary_ply = ply_header("binary_little_endian", "float", 3, one_face) +
                               bytes_of(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0), '\3', ivec3(0, 1, 2));
const std::string text_stl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                             "endloop\nendfacet\nendsolid";
const std::string binary_stl =
    "solid" + std::string(75, ' ') + bytes_of(1, vec3(0), vec3(0), vec3(1, 0, 0), vec3(0, 1, 0), uint16_t{0});

TEST_F(Imports, OfPlyAndStlCutAnywhereAreRefusedAtOnce) {
    for (const auto& [name, whole] :
         {std::pair("a.ply", text_ply), {"b.ply", binary_ply}, {"a.stl", text_stl}, {"b.stl", binary_stl}}) {
        EXPECT_EQ(bounds_of(load(name, whole)).high, dvec3(1, 1, 0)) << name;
        for (size_t missing = 1; missing < whole.size(); missing += 11) {
            const std::string message = failure_of(name, whole.substr(0, whole.size() - missing));
            EXPECT_THAT(message, AllOf(HasSubstr(name + ": "s), Not(HasSubstr("Assimp")))) << missing;
        }
    }
}

TEST_F(Imports, WithImpossibleCountsOrIndicesSayWhich) {
    EXPECT_THAT(failure_of("a.ply", ply_header("ascii", "float", 2'000'000'000, "") + "0 0 0\n"),
                HasSubstr("vertex 2 of 2000000000"));
    EXPECT_THAT(failure_of("a.off", "OFF\n353535235358 1 0\n0 0 0\n"), HasSubstr("a.off: "));
    EXPECT_THAT(failure_of("a.ply", text_ply + "7"), HasSubstr("the index 27 is past"));
    EXPECT_THAT(failure_of("a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 9\n"), HasSubstr("out of range"));
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    EXPECT_THAT(failure_of("a.obj", corners + "f 1 2 4\n"), HasSubstr("refers to vertex 4"));
    EXPECT_THAT(failure_of("a.obj", corners + "vn 0 0 1\nf 1//1 2//1 3//2\n"), HasSubstr("refers to normal 2"));
    EXPECT_THAT(failure_of("a.obj", corners + "f 1 2 3\nf 1 2"), HasSubstr("line 5: it has 2 corners"));
    EXPECT_THAT(failure_of("a.obj", corners + "vn 0 0 1\nf 1//1 2//1 3/"), HasSubstr("cut short"));
    EXPECT_THAT(failure_of("a.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"), HasSubstr("damaged"));
    EXPECT_THAT(failure_of("a.dxf", "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n10\n1.0\n"), HasSubstr("cut short"));
    EXPECT_THAT(failure_of("a.obj", corners + "v 1 2"), HasSubstr("line 4: a number is missing"));
    EXPECT_THAT(failure_of("a.obj", "\xFF\xFEv\0 \0"s), HasSubstr("UTF-16"));
    EXPECT_THAT(log_of([&] { EXPECT_EQ(triangle_count(load("a.obj", corners + "v nan 0 0\nf 1 2 3\nf 1 2 4\n")), 1); }),
                HasSubstr("left out 1 triangles"));
}

TEST_F(Imports, OfAnObjTakeEveryWayToWriteIt) {
    for (const std::string text :
         {"v 0 0 0\rv 2 0 0\rv 2 .5 0\rf 1 2 3\r", "V 0 0 0 1\nv 2,0 0 0 1 1\nv +2 0,5 0\nF 1 2 3",
          "v 0 0 0 # a\nv 2 0 \\\n 0\nv 2 5e-1 0\nfound by me\nf -3 -2 -1 # b\n"}) {
        const Scene scene = load("a.obj", text);
        EXPECT_EQ(triangle_count(scene), 1) << text;
        EXPECT_EQ(bounds_of(scene).high, dvec3(2, 0.5, 0)) << text;
    }
}

TEST_F(Imports, CutAConcavePolygonOfAnySizeIntoTrianglesThatFillIt) {
    for (const double size : {1.0, 1e-5, 1e5}) {
        std::string text;
        for (const dvec2 corner : {dvec2(2, 1), {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}}) // an L
            text += fmt::format("v {} {} 0\n", corner.x * size, corner.y * size);
        const Mesh mesh = load("a.obj", text + "f 1 2 3 4 5 6\n").meshes.at(0);
        double area = 0;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return dvec3(mesh.positions[mesh.indices[i + k]]) / size; };
            area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        }
        EXPECT_NEAR(area, 3, 1e-5) << size;
    }
}

// A star's area is the sum of the triangles between its centre and each edge. Triangles that overlap or stick out add
// more.
TEST_F(Imports, FillRandomStarsInAnyPlane) {
    Random random(7);
    std::string text;
    double expected = 0;
    for (int star = 0; star < 200; ++star) {
        const int count = 4 + star % 23;
        const dvec3 across = normalize(dvec3(random.between(vec3(-1), vec3(1))));
        const dvec3 up = normalize(cross(across, dvec3(random.between(vec3(-1), vec3(1)))));
        const double step = 2 * std::numbers::pi / count;
        std::vector<double> radii;
        std::string face = "f";
        for (int i = 0; i < count; ++i) {
            const dvec3 corner =
                radii.emplace_back(random.between(0.1f, 1)) * (across * std::cos(i * step) + up * std::sin(i * step));
            text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
            face += fmt::format(" {}", i - count);
        }
        text += face + '\n';
        for (size_t i = 0; i < radii.size(); ++i)
            expected += radii[i] * radii[(i + 1) % radii.size()] * std::sin(step) / 2;
    }
    const Mesh mesh = load("a.obj", text).meshes.at(0);
    double area = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return dvec3(mesh.positions[mesh.indices[i + k]]); };
        area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    EXPECT_NEAR(area, expected, 1e-3);
}

TEST_F(Imports, WindTrianglesAsTheirNormalsPoint) {
    const Mesh mesh = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf 1//1 2//1 3//1\n").meshes.at(0);
    const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[k]]; };
    EXPECT_EQ(cross(corner(1) - corner(0), corner(2) - corner(0)), vec3(0, 0, -1));
}

TEST_F(Imports, KeepTheMillimetresOfAModel1000KmAway) {
    const dvec3 a(1e6 + 0.001, 2e6, 0);
    const dvec3 b = a + dvec3(0.002, 0, 0);
    const dvec3 c = a + dvec3(0, 0.003, 0);
    const auto lines = [&](const char* start) {
        return fmt::format("{0}{1} {2} 0\n{0}{3} {2} 0\n{0}{1} {4} 0\n", start, a.x, a.y, b.x, c.y);
    };
    for (const auto& [name, text] :
         {std::pair("a.obj", lines("v ") + "f 1 2 3"),
          {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\n" + lines("vertex ") + "endloop\nendfacet\nendsolid\n"},
          {"a.ply", ply_header("ascii", "double", 3, "") + lines("")},
          {"b.ply", ply_header("binary_little_endian", "double", 3, "") + bytes_of(a, b, c)}}) {
        const Bounds bounds = bounds_of(load(name, text));
        EXPECT_THAT(bounds.low, IsNear(a, 1e-6)) << name;
        EXPECT_THAT(bounds.extent(), IsNear(dvec3(0.002, 0.003, 0), 1e-6)) << name;
    }
}

TEST_F(Imports, OfBinaryPlyMayStartWithALineFeed) {
    const auto x = std::bit_cast<float>(0x3F80000A);
    const Scene scene =
        load("a.ply", ply_header("binary_little_endian", "float", 2, "") + bytes_of(vec3(x, 2, 3), vec3(0)));
    EXPECT_EQ(bounds_of(scene).high, dvec3(x, 2, 3));
}

TEST_F(Imports, OfAnObjLeaveTheVerticesWithoutAColourWhite) {
    for (const int full : {1, 255}) {
        const Scene scene = load("a.obj", fmt::format("o plain\nv 0 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\no painted\n"
                                                      "v 1 0 0 {0} 0 0\nv 0 2 0\nv 1 0 1 {0} 0 0\nf 4 5 6\n",
                                                      full));
        ASSERT_EQ(scene.meshes.size(), 2);
        for (const Mesh& mesh : scene.meshes)
            for (const uint32_t i : mesh.indices)
                EXPECT_THAT(mesh.colors.at(i), IsNear(mesh.positions[i].x == 1 ? vec3(1, 0, 0) : vec3(1), 1e-5));
    }
}

std::string ply_color(const std::string& prefix) {
    return fmt::format("property uchar {0}red\nproperty uchar {0}green\nproperty uchar {0}blue\n", prefix);
}

TEST_F(Imports, OfPlyTakeDiffuseColoursUnlessThereArePlainOnes) {
    for (const auto& [properties, values] : {std::pair(ply_color("diffuse_"), "255 0 0"),
                                             {ply_color("diffuse_") + ply_color(""), "0 255 0 255 0 0"},
                                             {ply_color("") + ply_color("diffuse_"), "255 0 0 0 255 0"}}) {
        const std::string text =
            ply_header("ascii", "float", 2, properties) + fmt::format("0 0 0 {0}\n1 1 1 {0}\n", values);
        EXPECT_THAT(load("a.ply", text).meshes.at(0).colors.at(1), IsNear(vec3(1, 0, 0), 1e-5)) << properties;
    }
}

TEST_F(Imports, SayThatTheyLeaveOutTheColoursOfFaces) {
    const std::string quad = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3";
    const auto log_for = [&](const char* name, const std::string& text) { return log_of([&] { load(name, text); }); };
    EXPECT_THAT(log_for("a.ply", ply_header("ascii", "float", 4, one_face + ply_color("")) + quad + " 255 0 0\n"),
                HasSubstr("a.ply: the colours of its faces are left out"));
    EXPECT_THAT(log_for("a.off", "OFF\n4 2 0\n" + quad + " 255 0 0\n3 0 1 2\n"), HasSubstr("colours of its faces"));
    EXPECT_EQ(log_for("a.ply", text_ply), "");
    EXPECT_EQ(log_for("a.off", "OFF\n4 1 0\n" + quad + " # a quad\n\n"), "");
}

TEST_F(Imports, OfAPointCloudCoverItsSurfaceInItsColours) {
    std::string text =
        ply_header("ascii", "float", 10'000, "property uchar red\nproperty uchar green\nproperty uchar blue\n");
    for (int i = 0; i < 10'000; ++i)
        text += fmt::format("{} {} 0 255 128 0\n", i % 100, i / 100);
    Scene scene = load("cloud.ply", text);
    scene.cameras = {{.eye = {50, 50, 10}, .target = {50, 50, 0}, .fov = 60}}; // five pixels from point to point
    const HeadlessContext context;
    for (const vec4 pixel : floats(scene, load_pipeline("deferred"), {58, 58}).pixels)
        ASSERT_THAT(pixel, IsNear(vec3(1, 0.216f, 0), 0.01));
}

TEST_F(Imports, OfAPointCloudWithoutColoursGetTheNormalsOfItsSurface) {
    std::string text;
    for (int i = 0; i < 5000; ++i) { // evenly over a sphere, by the golden angle
        const double y = (i + 0.5) / 2500 - 1;
        const double radius = std::sqrt(1 - y * y);
        text += fmt::format("v {} {} {}\n", radius * std::cos(2.39996 * i), y, radius * std::sin(2.39996 * i));
    }
    const Mesh cloud = load("cloud.obj", text).meshes.at(0);
    ASSERT_EQ(cloud.indices.size(), 5000);
    for (const uint32_t i : cloud.indices)
        ASSERT_GT(std::abs(dot(cloud.normals[i], cloud.positions[i])), 0.98f);
}

// A triangle that reaches 100 units along x and 200 along z, with a texture of its own in the bump slot.
std::string fbx(const std::string& settings) {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
)" + settings +
           R"(
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,100,0,0,0,0,200
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {
    a: 0
   }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Model: 2, "Model::a", "Mesh" {
  Version: 232
 }
 Material: 3, "Material::a", "" {
  ShadingModel: "phong"
 }
 Texture: 4, "Texture::a", "" {
  RelativeFilename: "flat.ppm"
 }
 Video: 5, "Video::a", "Clip" {
  RelativeFilename: "flat.ppm"
  Content: , "UDYgMSAxIDI1NQqAgP8="
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
 C: "OO",3,2
 C: "OP",4,3, "Bump"
 C: "OO",5,4
}
)";
}

TEST_F(Imports, OfFbxStandUprightInMetresWithTheNormalMapFromTheirBumpSlot) {
    const auto whole = [](const char* name, int value) {
        return fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", name, value);
    };
    const Scene scene = load("a.fbx", fbx(whole("UpAxis", 2) + whole("FrontAxis", 1) + whole("FrontAxisSign", -1)));
    EXPECT_THAT(bounds_of(scene).high, IsNear(dvec3(1, 2, 0), 1e-6));
    const Material& material = scene.materials.at(scene.objects.at(0).material);
    EXPECT_EQ(scene.images.at(material.normal_map.image.value()).at(0, 0), glm::u8vec4(128, 128, 255, 255));
    const Scene inches = load("b.fbx", fbx(R"(P: "UnitScaleFactor", "double", "Number", "",2.54)"));
    EXPECT_THAT(bounds_of(inches).high, IsNear(dvec3(2.54, 0, 5.08), 1e-6));
}

TEST_F(Imports, OfColladaAndAmfStandUprightInMetresAndKeepSmallTranslations) {
    const Scene collada = load("a.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh>
          <source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 0 2</float_array><technique_common>
            <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
            <param name="Z" type="float"/></accessor></technique_common></source>
          <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
          <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node><translate>0.002 0 0</translate>
          <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_THAT(bounds_of(collada).high, IsNear(dvec3(0.501, 1, 0), 1e-6));

    std::string vertices;
    for (const ivec2 corner : {ivec2(0, 0), {1, 0}, {0, 2}})
        vertices +=
            fmt::format("<vertex><coordinates><x>{}</x><y>0</y><z>{}</z></coordinates></vertex>", corner.x, corner.y);
    const Scene amf =
        load("a.amf", R"(<?xml version="1.0"?><amf unit="inch"><object id="1"><mesh><vertices>)" + vertices +
                          "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume>"
                          "</mesh></object></amf>");
    EXPECT_THAT(bounds_of(amf).high, IsNear(dvec3(0.0254, 0.0508, 0), 1e-6));
}

// By name and compressed is in the test of FBX.
TEST_F(Imports, LoadEmbeddedTexturesByIndexRawOrCompressed) {
    const auto texture_of = [](const Scene& scene) {
        return scene.images.at(scene.materials.at(scene.objects.at(0).material).base_color_map.image.value());
    };
    // Quake's MDL: a header, a skin of 2 x 1 pixels of a palette, three UVs, a triangle and a frame.
    const std::string quake = "IDPO" + bytes_of(6, vec3(1), vec3(0), 1.f, vec3(0), 1, ivec2(2, 1), 3, 1, 1, 0, 0, 1.f) +
                              bytes_of(0, '\0', '\17') + bytes_of(ivec3(0), ivec3(0), ivec3(0), 1, ivec3(0, 1, 2)) +
                              bytes_of(0, 0, 0, ivec4(0), 0, 1, 256) + std::string(64, '\0');
    const Image raw = texture_of(load("a.mdl", quake));
    EXPECT_EQ(raw.pixels, std::vector<glm::u8vec4>({{0, 0, 0, 255}, {235, 235, 235, 255}}));

    const Image compressed = texture_of(load("a.gltf", R"({"asset": {"version": "1.0"}, "scene": "s",
        "scenes": {"s": {"nodes": ["n"]}}, "nodes": {"n": {"meshes": ["m"]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "p"}, "material": "a"}]}},
        "accessors": {"p": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": 36}},
        "buffers": {"b": {"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}},
        "materials": {"a": {"values": {"diffuse": "t"}}}, "textures": {"t": {"source": "i"}},
        "images": {"i": {"uri": "data:image/ppm;base64,UDYgMSAxIDI1NQqAgP8="}}})"));
    EXPECT_EQ(compressed.at(0, 0), glm::u8vec4(128, 128, 255, 255));
}

TEST_F(Imports, FindTexturesInTheUsualFoldersAndReachRegularFilesOnly) {
    ASSERT_EQ(mkfifo((scratch / "pipe.ppm").c_str(), 0600), 0);
    scratch.write("Textures/木 纹.ppm", "P6 1 1 255\nabc");
    const auto images_with = [&](const std::string& reference) {
        scratch.write("a.mtl", "newmtl a\nmap_Kd " + reference);
        return load("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").images.size();
    };
    EXPECT_EQ(images_with("D:\\art\\木 纹.PPM"), 1);
    EXPECT_EQ(images_with("file:///art/木%20纹.ppm"), 1);
    for (const std::string reference : {"pipe.ppm", "/dev/zero", "Textures", "http://lamina.invalid/a.ppm"}) {
        EXPECT_THAT(log_of([&] { EXPECT_EQ(images_with(reference), 0); }), HasSubstr("cannot find the texture"));
        EXPECT_THAT(
            failure_of("a.gltf", R"({"asset": {"version": "2.0"}, "bufferViews": [{"buffer": 0, "byteLength": 1}],
                                             "buffers": [{"byteLength": 1, "uri": ")" +
                                     reference + "\"}]}"),
            HasSubstr("cannot find the file"));
    }
}

// A program built on lamina may well take its user's locale.
TEST_F(Imports, ReadAndWriteTheSameNumbersInADecimalCommaLocale) {
    if (Child(scratch, {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"}).wait().status != 0)
        GTEST_SKIP() << "localedef cannot make a German locale";
    setenv("LOCPATH", (scratch / "").c_str(), 1);
    const std::locale before = std::locale::global(std::locale("de_DE"));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    const std::string vbo = "24\n0 0 0 0 0 0 0 1\n1000.5 0 0 0 0 0 0 1\n0 0.25 0 0 0 0 0 1\n";
    EXPECT_EQ(format_vbo(parse_vbo(vbo)), vbo);
    EXPECT_EQ(bounds_of(load("a.obj", "v 0 0 0\nv 1000.5 0 0\nv 0 0.25 0\nf 1 2 3")).high, dvec3(1000.5, 0.25, 0));
    EXPECT_EQ(parse_settings("a = 1000.5", "a.toml").at(0).values.at(0), "1000.5");
    EXPECT_FLOAT_EQ(load_model(seed("gltf/everything.gltf")).lights.at(0).outer_cone, 0.5f);
    std::locale::global(before);
    unsetenv("LOCPATH");
}

TEST_F(Imports, OfAssimpsTestModelsLoadOrNameTheFile) {
    SKIP_WITHOUT(assimp_models);
    const std::set<std::string> formats{".3ds", ".3mf",  ".amf", ".dae", ".dxf", ".fbx",
                                        ".glb", ".gltf", ".obj", ".ply", ".stl"};
    // Damaged on purpose or by accident, not UTF-8, or in need of an extension that lamina lacks.
    const std::vector<std::string> refused{"invalid/",
                                           "UTF16",
                                           "library_animation_clips",
                                           "transparentTest",
                                           "pond.0",
                                           "number_formats",
                                           "techniqueWebGL",
                                           "Cube.gltf",
                                           "IndexOutOfRange/",
                                           "MissingBin",
                                           "RecursiveNodes",
                                           "SchemaFailures",
                                           "wrongTypes/bad",
                                           "glTF/BoxTextured-glTF-Binary"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(assimp_models)) {
        const std::string path = entry.path();
        if (!formats.contains(extension_of(path))) continue;
        std::string message;
        log_of([&] { message = error_of([&] { load_model(path); }); });
        const bool may_fail =
            std::ranges::any_of(refused, [&](const auto& part) { return path.find(part) != path.npos; });
        EXPECT_TRUE(message == error_of([] {}) || (may_fail && message.starts_with(path))) << message;
    }
    EXPECT_FALSE(load_model(assimp_models / "MDL/MDL (HL1)/chrome_sphere.mdl").images.empty()); // raw, and by name
    EXPECT_THAT(bounds_of(load_model(assimp_models / "3MF/box.3mf")).extent(), IsNear(dvec3(0.01, 0.03, 0.02), 1e-6));
}

// Runs lamina after a line of shell.
Outcome run_after(const Scratch& scratch, const std::string& shell, const std::string& arguments) {
    return run_lamina(scratch, arguments, {"sh", "-c", shell + R"(; exec "$0" "$@")"});
}

TEST_F(Imports, OfDamagedFilesEndSoonWithStatus1AndLeaveTheOldPicture) {
    const std::string gltf = R"({"asset": {"version": "2.0"}, )";
    std::string nested_xml = R"(<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="s">)";
    for (const char* tag : {"<node>", "</node>"})
        for (int level = 0; level < 100'000; ++level)
            nested_xml += tag;
    const std::map<std::string, std::string> files{
        {"empty.glb", ""},
        {"cut.gltf", gltf},
        {"cycle.gltf", gltf + R"("nodes": [{"children": [1]}, {"children": [0]}]})"},
        {"nested.gltf", gltf + "\"extras\": " + std::string(1'000'000, '[')},
        {"long.glb", "glTF" + bytes_of(2, 20, UINT32_MAX) + "JSON"},
        {"count.vbo", "2000000016 0 0"},
        {"count.stl", std::string(80, 'x') + bytes_of(UINT32_MAX)},
        {"count.off", "OFF\n2000000000 2000000000 0\n"},
        {"header.ply", text_ply.substr(0, 40)},
        {"cut.fbx", fbx("").substr(0, 300)},
        {"nested.dae", nested_xml + "</visual_scene></library_visual_scenes></COLLADA>"},
        {"nested.toml", "a = " + std::string(1'000'000, '[')},
        {"dotted.toml", join(std::vector(300'000, "a"s), ".") + " = 1"}};
    scratch.write("old.png", "old");
    for (const auto& [name, text] : files) {
        scratch.write(name, text);
        const Stopwatch stopwatch;
        const Outcome outcome = run_after(scratch, "ulimit -v 4000000", "render " + name + " -o old.png");
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_THAT(outcome.err, HasSubstr(name));
        EXPECT_LT(stopwatch.milliseconds(), 10'000) << name;
    }
    EXPECT_EQ(read_file(scratch / "old.png"), "old");
}

// With a limit on the size of files, writing fails as it does on a full disk. zink's software device keeps its
// memory in files, so it is not used.
TEST(FullDisk, IsAFailureThatLeavesTheOldPictureAndNothingElse) {
    for (const std::string name : {"old.png", "old.jpg", "old.exr"}) {
        const Scratch scratch;
        scratch.write(name, "old");
        const Outcome outcome = run_after(scratch, "unset GALLIUM_DRIVER; trap '' XFSZ; ulimit -f 1",
                                          "render triangle --size 64x48 -o " + name);
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_THAT(outcome.err, HasSubstr(name + ": cannot be written"));
        EXPECT_EQ(read_file(scratch / name), "old");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
    }
}

} // namespace
} // namespace lamina::test
