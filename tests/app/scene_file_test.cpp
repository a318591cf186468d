#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/app/scene_file.hpp>
#include <lamina/app/setup.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/image_file.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

// One triangle under a lamp. Its three corners are (0, 0, 0), (1, 0, 0) and (0, 1, 0).
const std::string model = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0}, {"translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
  "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 5}]}},
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "roughnessFactor": 0.75}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

const std::string sample = R"(format = 1
pipeline = "forward"
enable = ["bloom"]
disable = ["fxaa"]
controls = ["ssao", "ssao.radius"]
environment = { source = [1, 2, 4], intensity = 0.5 }
[materials.red]
shading = "phong"
base_color = [1, 0, 0]
[[objects]]
shape = "box"
position = [1, 2, 3]
scale = [2, 1, 1]
rotation = 90
material = "red"
[[objects]]
shape = "plane"
[[lights]]
kind = "spot"
position = [0, 4, 0]
target = [3, 0, 0]
outer_cone = 30
shadows = true
orbit = { radius = 2, speed = 90 }
[[cameras]]
name = "front"
eye = [0, 1, 9]
fov = 20
[settings]
ssao.radius = 0.25
)";

const std::string box = "[[objects]]\nshape = 'box'\n";

struct SceneFiles : testing::Test {
    Scratch scratch;

    StagedScene stage(const std::string& text) const { return load_scene_file(scratch.write("s.toml", text)).staged; }
    Scene read(const std::string& text) const { return stage(text).scene; }
    std::string failure(const std::string& text) const {
        return error_of([&] { read(text); });
    }
};

dvec3 moved(const Object& object, dvec3 point) {
    return object.world_from_object * dvec4(point, 1);
}

void expect_sample(const StagedScene& staged) {
    EXPECT_EQ(staged.pipeline, "forward");
    EXPECT_THAT(staged.switches, ElementsAre(Pair("bloom", true), Pair("fxaa", false)));
    EXPECT_THAT(staged.controls, ElementsAre("ssao", "ssao.radius"));
    EXPECT_THAT(staged.settings, ElementsAre("ssao.radius=0.25"));
    const Scene& scene = staged.scene;
    EXPECT_EQ(scene.environment, vec3(0.5f, 1, 2));
    ASSERT_EQ(scene.objects.size(), 2U);
    EXPECT_THAT(moved(scene.objects[0], {1, 0, 0}), IsNear(dvec3(1, 2, 1), 1e-9)); // scaled, turned, moved
    EXPECT_EQ(scene.materials[scene.objects[0].material].shading, Shading::phong);
    EXPECT_EQ(scene.materials[scene.objects[0].material].base_color, vec4(1, 0, 0, 1));
    const Light& light = scene.lights.at(0);
    EXPECT_THAT(light.direction, IsNear(vec3(0.6, -0.8, 0), 1e-6));
    EXPECT_FLOAT_EQ(light.outer_cone, pi / 6);
    EXPECT_TRUE(light.casts_shadows());
    EXPECT_THAT(light.position_at(1), IsNear(dvec3(0, 4, 2), 1e-6));
    EXPECT_EQ(scene.cameras.at(0).fov, 20);
}

TEST_F(SceneFiles, HoldASceneAndHowToDrawIt) {
    expect_sample(stage(sample));
}

TEST_F(SceneFiles, ReadTheSameAsPeopleSaveAndTypeThem) {
    std::string text = sample;
    text.replace(text.find("[[objects]]"), 11, "[[ Objects ]] # the other is in lower case");
    for (const char* word : {"forward", "phong", "red", "spot", "shape", "ssao.radius", "box", "settings"})
        text.replace(text.find(word), std::string(word).size(), upper_case(word));
    text.replace(text.find("\"plane\""), 7, "' Plane '");
    expect_sample(stage("\xEF\xBB\xBF" + join(split(text, '\n'), " \r\n\r\n\t")));
}

TEST_F(SceneFiles, LoadAModelOnceAndChangeOnlyWhatIsAsked) {
    scratch.write("Models/thing.gltf", model);
    const Scene scene = read("[[objects]]\nmodel = 'Models/thing.gltf'\npositions = [[0, 0, 0], [5, 0, 0]]\n"
                             "[[objects]]\nmodel = 'models\\Thing.gltf'\nscale = 2\nmaterial.metallic = 0.25");
    EXPECT_EQ(scene.meshes.size(), 1U);
    ASSERT_EQ(scene.objects.size(), 3U);
    EXPECT_EQ(scene.materials[scene.objects[1].material].metallic, 1);
    const Material& changed = scene.materials[scene.objects[2].material];
    EXPECT_EQ(changed.metallic, 0.25f);
    EXPECT_EQ(changed.roughness, 0.75f);
    ASSERT_EQ(scene.lights.size(), 3U);
    EXPECT_EQ(scene.lights[1].position, dvec3(5, 1, 0));
    EXPECT_FLOAT_EQ(scene.lights[2].intensity, 20); // twice as far from what it lights
}

TEST_F(SceneFiles, TakeMapsFromFilesBesideThem) {
    scratch.write("maps/a.pgm", std::string("P5 1 1 255\n\x40"));
    const Scene scene = read("[materials.a]\nbase_color = '#ff8000'\nbase_color_map = 'maps/a.pgm'\n"
                             "emission_map = { image = 'maps/../maps/a.pgm', wrap = 'clamp' }\n"
                             "height_map = 'maps/a.pgm'\nrelief = 'displacement'\n"
                             "[[objects]]\nshape = 'plane'\nrepeat = [3, 2]\nmaterial = { base = 'a', ior = 2 }");
    ASSERT_EQ(scene.images.size(), 2U); // once as colours, and once as heights
    const Material& material = scene.materials.at(0);
    EXPECT_THAT(material.base_color, IsNear(vec3(1, 0.21586, 0), 1e-4));
    EXPECT_EQ(material.emission, vec3(1));
    EXPECT_EQ(material.emission_map.sampling.wrap_v, gl::Wrap::clamp);
    EXPECT_TRUE(material.is_displaced());
    EXPECT_EQ(scene.images[*material.height_map.image].pixels[0], glm::u8vec4(0x40, 0x40, 0, 255));
    EXPECT_THAT(scene.meshes[0].uvs, testing::Contains(vec2(3, 2)));
}

TEST_F(SceneFiles, GiveTangentsThatFollowMirroredUvs) {
    const Scene scene = read("objects = [{ shape = 'plane', tangents = true },"
                             "           { shape = 'plane', tangents = true, repeat = [-1, 1] }]");
    EXPECT_EQ(scene.meshes.at(0).tangents.at(0), vec4(1, 0, 0, 1)); // so the bitangent is -z, the image's top
    EXPECT_EQ(scene.meshes.at(1).tangents.at(0), vec4(-1, 0, 0, -1));
}

TEST_F(SceneFiles, ScatterBillboardsOverDisplacedGround) {
    Image ramp{{256, 1}, {}};
    for (int x = 0; x < 256; ++x)
        ramp.pixels.emplace_back(x, x, x, 255);
    save_image(scratch / "ramp.png", ramp);
    const std::string text = "[[objects]]\nname = 'hill'\nshape = 'plane'\nscale = 10\nposition = [0, 1, 0]\n"
                             "material = { height_map = 'ramp.png', relief = 'displacement', height_scale = 4 }\n"
                             "[[billboards]]\nmaterial = {}\ncount = 400\non = 'hill'\nupright = true\n"
                             "from = [-9, -99, 0]\nto = [9, 99, 10]\n";
    const Scene scene = read(text);
    const Mesh& mesh = scene.meshes.back();
    EXPECT_EQ(mesh.topology, Topology::upright_billboards);
    ASSERT_EQ(mesh.positions.size(), 400U);
    dvec3 mean(0);
    for (const vec3 position : mesh.positions) {
        const dvec3 foot = moved(scene.objects.back(), position);
        EXPECT_NEAR(foot.y, 1 + 4 * (foot.x + 10) / 20, 0.01);
        mean += foot / 400.0;
    }
    EXPECT_THAT(mean, IsNear(dvec3(0, 3, 5), 0.8));
    EXPECT_EQ(read(text).meshes.back().positions, mesh.positions);
    EXPECT_NE(read(text + "seed = 2").meshes.back().positions, mesh.positions);
}

TEST_F(SceneFiles, CentreCaptionsThatFaceForward) {
    const Mesh mesh = read("[[objects]]\ntext = 'Hello'").meshes.at(0);
    EXPECT_THAT(bounds_of(mesh).center(), IsNear(dvec3(0, 0.5, 0), 0.01));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[first + k]]; };
        EXPECT_GT(cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
    }
}

TEST_F(SceneFiles, TheManualsExampleLoads) {
    const std::string manual = read_text(LAMINA_SOURCE "/docs/scenes.md");
    const size_t start = manual.find("format = 1");
    EXPECT_EQ(read(manual.substr(start, manual.find("```", start) - start)).objects.size(), 3U);
}

TEST_F(SceneFiles, GetDaylightUnlessTheyBringLight) {
    const auto staged = [&](const std::string& text) {
        Options options;
        options.input = scratch.write("s.toml", text);
        return stage_input(options).scene;
    };
    EXPECT_EQ(staged(box).lights.size(), 1U);
    EXPECT_NE(staged(box).panorama, nullptr);
    EXPECT_EQ(staged(box + "[[lights]]\nkind = 'point'").lights.size(), 1U);
    EXPECT_TRUE(staged("environment = 0.5\n" + box).lights.empty());
    EXPECT_EQ(staged("environment = 'none'\n" + box).environment, vec3(0));
}

TEST_F(SceneFiles, LoseTheirAtmosphereToAnyEnvironmentButTheSky) {
    Options options;
    options.input = scratch.write("s.toml", box + "[atmosphere]");
    EXPECT_TRUE(stage_input(options).scene.atmosphere);
    options.environment = "sky";
    EXPECT_TRUE(stage_input(options).scene.atmosphere);
    options.environment = "0.2";
    EXPECT_FALSE(stage_input(options).scene.atmosphere);
}

TEST_F(SceneFiles, TakeTheShadingAndAlphaModeThatAMaterialsKeysImply) {
    scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const auto material = [&](const std::string& object, const std::string& keys) {
        Scene scene;
        EXPECT_EQ(log_of([&] { scene = read(fmt::format("{}material = {{ {} }}", object, keys)); }), "");
        return scene.materials.at(scene.objects.at(0).material);
    };
    const std::string obj = "[[objects]]\nmodel = 'a.obj'\n";
    const Material metal = material(obj, "metallic = 1, roughness = 0.25");
    EXPECT_EQ(std::tuple(metal.shading, metal.metallic, metal.roughness), std::tuple(Shading::pbr, 1.f, 0.25f));
    EXPECT_TRUE(material(obj, "clearcoat = 1").has_clearcoat());
    EXPECT_EQ(material(obj, "base_color = 1").shading, Shading::phong);
    const Material shiny = material(box, "shininess = 100");
    EXPECT_EQ(std::tuple(shiny.shading, shiny.shininess), std::tuple(Shading::phong, 100.f));
    EXPECT_GT(shiny.specular.r, 0); // or the exponent would not show

    EXPECT_EQ(material(box, "base_color = [1, 0, 0, 0.3]").alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material(box, "base_color = [1, 0, 0, 1]").alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(material(box, "base_color = [1, 0, 0, 0.3], alpha_mode = 'opaque'").alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(material(box, "alpha_cutoff = 0.2").alpha_mode, AlphaMode::mask);
}

TEST_F(SceneFiles, WarnOfAKeyThatTheMaterialsShadingLacks) {
    EXPECT_THAT(log_of([&] { read(box + "material.shading = 'phong'\nmaterial.metallic = 1"); }),
                HasSubstr("s.toml:4: metallic: it does nothing without shading = \"pbr\""));
    EXPECT_THAT(log_of([&] { read(box + "material.shininess = 9\nmaterial.metallic = 1"); }),
                HasSubstr("s.toml:3: shininess: it does nothing without shading = \"phong\""));
}

TEST_F(SceneFiles, MistakesAreNamedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"\n[[objets]]", "2: unknown key 'objets'; did you mean 'objects'?"},
        {"[[objects]]\nshap = 'box'", "2: unknown key 'shap'; did you mean 'shape'?"},
        {"[[objects]]\nshape = 'teepot'", "2: shape: unknown name 'teepot'; did you mean 'teapot'?"},
        {"\n[[objects]]\nscale = 2", "2: objects: each needs a 'model', a 'shape' or a 'text'"},
        {"[[objects]]\nmodel = 'gone.obj'", "2: model: cannot find the file"},
        {"[[objects]]\nmodel = \"models\\teapot.obj\"", "2: model: between double quotes a backslash"},
        {"[[objects]]\ntext = 'why?'", "2: text: 'why?' has more than A to Z"},
        {box + "position = [1,5, 2, 3]", "3: position: it takes 3 numbers, not 4"},
        {box + "scale = 'big'", "3: scale: 'big' is not a number"},
        {box + "scale = [1, 0, 1]", "3: scale: it cannot be 0"},
        {box + "rotation = nan", "3: rotation: 'nan' is not a number"},
        {box + "segments = 2.5", "3: segments: '2.5' is not a whole number"},
        {box + "lightmapped = 3", "3: lightmapped: '3' is neither true nor false"},
        {box + "Shape = 'plane'", "3: 'shape' is given twice"},
        {box + "[[Objects]]\n[objects.material]", "4: it is unclear whose 'material' this is"},
        {box + "material = 'briks'", "3: material: unknown name 'briks'; did you mean 'bricks'?"},
        {box + "material.base_color = [255, 0, 0]", "3: base_color: 255 is past the limit of 1"},
        {box + "material.relief = 'parallax'", "3: relief: it needs a height_map"},
        {box + "material.normal_map = 's.toml'", "3: normal_map: "},
        {box + "pipeline = 'forward'", "3: 'pipeline' belongs above the first [table]"},
        {"[[lights]]\nkind = 'point'\nouter_cone = 20", "3: outer_cone: a point light has none"},
        {"[[lights]]\nkind = 'spot'\ninner_cone = 50", "3: inner_cone: it is wider than outer_cone"},
        {"[[lights]]\nkind = 'sun'\ndirection = [0, 0, 0]", "1: lights: this one points nowhere"},
        {"[[lights]]\nkind = 'sun'\nintensity = -1", "3: intensity: -1 is below the limit of 0"},
        {"[[cameras]]\neye = [0, 0, 0]", "1: cameras: the eye and the target are the same point"},
        {"[[billboards]]\nmaterial = {}\ncount = 3", "1: billboards: to scatter them, give"},
        {"environment = 'skye'", "1: environment: unknown name 'skye'; did you mean 'sky'?"},
        {"pipeline = 'froward'", "1: pipeline: unknown name 'froward'; did you mean 'forward'?"},
        {"enable = ['fxaa',\n'sao']", "2: enable: unknown pass 'sao'; did you mean 'ssao'?"},
        {"enable = 'fxaa'\ndisable = 'fxaa'", "2: disable: 'fxaa' is enabled as well"},
        {"controls = ['ssao.radios']", "1: controls: unknown parameter 'radios'; did you mean 'radius'?"},
        {"[settings]\nssao.samples = 0", "2: ssao.samples: it must be above 0"},
        {"[ssao]\nradius = 1", "1: the settings of a pass belong in [settings.ssao]"},
        {"novelty = true\nformat = 2", "2: this lamina reads format 1, not 2"},
        {"\xFF\xFE", " the file is in UTF-16"},
        {"", " there is nothing to see"}};
    for (const auto& mistake : mistakes)
        EXPECT_THAT(failure(mistake.first), testing::StartsWith(scratch / "s.toml:" + mistake.second));
}

TEST_F(SceneFiles, CountsPastALimitAreRefused) {
    EXPECT_THAT(failure(box + "segments = 100000"), HasSubstr("3: segments: 100000 is past the limit of 512"));
    const std::string many = "[[billboards]]\nmaterial = {}\nfrom = [0, 0, 0]\nto = [1, 1, 1]\ncount = ";
    EXPECT_THAT(failure(many + "9000000000"), HasSubstr("5: count: 9000000000 is past the limit of 1000000"));
    EXPECT_THAT(failure(many + "600000\n" + many + "600000"), HasSubstr("6: billboards: the scene is past the limit"));
    EXPECT_THAT(failure("lights = [" + join(std::vector<std::string>(17, "{ kind = 'sun' }")) + "]"),
                HasSubstr("1: lights: 17 directional lights are past the limit of 16"));
    EXPECT_THAT(failure(box + "name = 'a'\nposition = [9, 0, 0]\n" + many + "5\non = 'a'"),
                HasSubstr("10: on: too little of it lies in the box"));
}

RC_GTEST_FIXTURE_PROP(SceneFiles, WhenDamagedEitherLoadOrNameTheFile, (char letter, bool cut)) {
    std::string text = sample;
    const size_t place = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text[place] = letter;
    const std::string message = failure(cut ? text.substr(0, place) : text);
    RC_ASSERT(message == error_of([] {}) || message.starts_with(scratch / "s.toml"));
}

TEST_F(SceneFiles, AreInputToTheCommands) {
    scratch.write("sub/mine.toml", "base = 'forward'");
    scratch.write("sub/Scene.TOML", "pipeline = 'mine.toml'\n" + box);
    EXPECT_EQ(run_lamina(scratch, "render sub/Scene.TOML --strict --size 64x36 -o a.png").status, 0);
    EXPECT_THAT(run_lamina(scratch, "info sub/Scene.TOML").out, HasSubstr("12"));
    scratch.write("bad.toml", box + "scal = 2");
    const Outcome outcome = run_lamina(scratch, "render bad.toml -o a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.toml:3: unknown key 'scal'"));
}

} // namespace
} // namespace lamina::test
