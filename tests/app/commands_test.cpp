#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/base/text.hpp>
#include <lamina/io/image_output.hpp>

namespace lamina::test {
namespace {

using testing::StartsWith;

struct Commands : testing::Test {
    Scratch scratch;

    Commands() { scratch.write("floor.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n"); }

    std::string succeed(const std::string& arguments) const {
        const Outcome outcome = run_lamina(scratch, arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_EQ(outcome.err, "") << arguments;
        return outcome.out;
    }

    Image render(const std::string& arguments) const {
        succeed("render --strict -o out.png --size 96x54 " + arguments);
        return load_image(scratch / "out.png");
    }

    void expect_failure(const std::string& arguments, int status, const std::string& message) const {
        const Outcome outcome = run_lamina(scratch, arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
    }
};

TEST_F(Commands, ListDemosAndPassesByName) {
    EXPECT_THAT(split(succeed("demos"), '\n'),
                testing::IsSupersetOf({StartsWith("triangle "), StartsWith("phong "), StartsWith("many-lights ")}));
    for (const std::string& line : split(trim(succeed("passes")), '\n'))
        EXPECT_THAT(succeed("passes " + split(line, ' ').front()), HasSubstr("parameters:"));
    for (const auto& [pass, resource] :
         {std::pair("water", "waves"), {"planar_reflection", "mirror"}, {"still", "still"}})
        EXPECT_THAT(succeed(std::string("passes ") + pass), HasSubstr(std::string("writes: ") + resource));
    EXPECT_THAT(succeed("passes ssao"), AllOf(HasSubstr("reads: depth\n"), HasSubstr(" ao\n"),
                                              HasSubstr("ssao.radius=auto"), HasSubstr("2..32")));
}

TEST_F(Commands, InfoGivesTheDriverTheClockAndTheCounts) {
    EXPECT_THAT(succeed("info floor.obj"),
                AllOf(HasSubstr("OpenGL 4."), testing::ContainsRegex("clock: +(gpu-query|cpu-fenced)"),
                      HasSubstr("triangles: 2\n"), HasSubstr("0 directional"), HasSubstr("-1,0,-1 to 1,0,1")));
}

TEST_F(Commands, TheTriangleHasItsCornersColours) {
    const Image image = render("triangle --size 200x200");
    for (const ivec2 pixel : {ivec2(100, 55), ivec2(55, 145), ivec2(145, 145), ivec2(100, 116)}) {
        const vec2 p = (vec2(pixel) + 0.5f) / vec2(100, -100) + vec2(-1, 1);
        const float red = p.y + 0.5f;
        EXPECT_THAT(image.at(pixel.x, pixel.y), IsNear(255.f * vec3(red, (1 - red) / 2 - p.x, (1 - red) / 2 + p.x), 1));
    }
    EXPECT_THAT(image.at(60, 60), IsNear(vec3(0), 0));
}

TEST_F(Commands, EveryDemoRendersStrictlyAndAlikeInEachRenderer) {
    for (const DemoType& demo : demo_types())
        EXPECT_GT(psnr(render(demo.name + " --size 320x180 --pipeline forward"),
                       render(demo.name + " --size 320x180 --pipeline deferred")),
                  40)
            << demo.name;
}

TEST_F(Commands, AModelWithNoOptionsIsFramedAndWellLit) {
    const Image image = render("floor.obj");
    EXPECT_THAT(image.at(48, 27).g, AllOf(testing::Gt(120), testing::Lt(250)));
    EXPECT_GT(image.at(0, 0).b, image.at(0, 0).r + 10); // the sky
}

TEST_F(Commands, AnExrHoldsRadianceInTheScenesUnits) {
    succeed("render floor.obj --env 70000 --eye 0,3,0 --target 0,0,0 --fov 90 --size 33x33 -o a.exr");
    const FloatImage image = load_exr(scratch / "a.exr");
    EXPECT_THAT(image.at(0, 0), IsNear(vec3(70000), 70));
    EXPECT_THAT(center_of(image), IsNear(vec3(0.6f * 70000), 300)); // the default kd of an OBJ, with no sun
    save_exr(scratch / "Sky.EXR", {{2, 1}, {vec4(5), vec4(5)}});
    succeed("render floor.obj --env Sky.EXR --size 9x9 -o a.exr");
    EXPECT_THAT(load_exr(scratch / "a.exr").at(0, 0), IsNear(vec3(5), 0.02));
    expect_failure("render floor.obj --env gone.hdr -o a.exr", 1, "gone.hdr: No such file");
    expect_failure("render floor.obj --env None --size 9x9 -o a.png", 0, "nothing lights this scene");
    EXPECT_THAT(load_image(scratch / "a.png").at(4, 4), IsNear(vec3(0), 0));
}

TEST_F(Commands, ShowGivesAResourceMadeVisibleOrRaw) {
    EXPECT_THAT(render("floor.obj --show normal").at(48, 27), IsNear(vec3(128, 255, 128), 1));
    EXPECT_THAT(render("floor.obj --show AO").at(48, 27), IsNear(vec3(255), 0));
    for (const char* resource : {"depth", "shadow_map", "bloom", "albedo", "ao_half", "environment_map"})
        EXPECT_GT(
            std::ranges::max(render(std::string("floor.obj --show ") + resource).pixels, {}, [](auto p) { return p.r; })
                .r,
            20)
            << resource;
    succeed("render floor.obj --show normal --size 9x9 -o n.exr");
    EXPECT_THAT(center_of(load_exr(scratch / "n.exr")), IsNear(vec3(0, 1, 0), 0.001));
    expect_failure("render floor.obj --show ao --disable ssao -o a.png", 1, "'ssao' is off");
    expect_failure("render floor.obj --show albedo --pipeline forward -o a.png", 1, "which the pass 'gbuffer' writes");
    expect_failure("render floor.obj --show dept -o a.png", 2, "did you mean 'depth'?");
}

TEST_F(Commands, AFrameDependsOnItsTimeAlone) {
    succeed("render floor.obj --lights 20 --size 96x54 --frames 2:5 --fps 2 --time 1 -o {}%s_%03d.png");
    EXPECT_FALSE(std::filesystem::exists(scratch / "{}%s_005.png"));
    const Image fourth = load_image(scratch / "{}%s_004.png");
    EXPECT_EQ(psnr(fourth, render("floor.obj --lights 20 --time 3")), identical_db);
    EXPECT_LT(psnr(fourth, load_image(scratch / "{}%s_002.png")), 50);
}

TEST_F(Commands, OptionsChangeThePicture) {
    const Image usual = render("phong");
    for (const char* option :
         {"--shading pbr", "--disable shadows,bloom", "--set tonemap.operator=agx", "--eye -3,2,6", "--fov 50"})
        EXPECT_LT(psnr(render(std::string("phong ") + option), usual), 38) << option;
    EXPECT_EQ(psnr(render("phong --disable shadows,gbuffer --enable Shadows --camera FRONT"), usual), identical_db);
    EXPECT_LT(psnr(render("many-lights --camera above --shading phong"), render("many-lights")), 20);
}

TEST_F(Commands, BadUsageIsStatus2AndBadInputStatus1) {
    expect_failure("rendr phong", 2, "did you mean 'render'?");
    expect_failure("render phong", 2, "--output is required");
    expect_failure("render phong -o a.png --scale 0.5", 2, "--scale: it goes only after `view`\n");
    expect_failure("graph phong --frames=2", 2, "--frames: it goes only after `view`, `render`, `bench`\n");
    expect_failure("render phong -o a.png --bogus", 2, "not expected");
    expect_failure("render phong -o a.gif", 2, "must end in .png, .jpg or .exr");
    expect_failure("render phong -o a.png --frames 3", 2, "f_%04d.png");
    expect_failure("render phong -o a.png --disable sao", 2, "did you mean 'ssao'?");
    expect_failure("render phong -o a.png --pipeline defered", 2, "did you mean 'deferred'?");
    expect_failure("render phong -o a.png --camera back", 2, "'front'");
    for (const std::string option :
         {"--size 0x5", "--size 99999x1", "--size big", "--lights -1", "--lights 100001", "--env -1", "--eye 1,2",
          "--fov 180", "--time nan", "--frames 5:5", "--fps 0", "--set ssao", "--set ssao.radius=-1", "--shading toon"})
        expect_failure("render phong -o a.png " + option, 2, split(option, ' ').front() + ": ");
    expect_failure("render phong -o a.png --eye 1,1,1 --target 1,1,1", 2, "the same point");
    expect_failure("render gone.gltf -o a.png", 1, "gone.gltf: No such file");
    expect_failure("render fong -o a.png", 1, "did you mean 'phong'?");
    expect_failure("render phong -o a.png --pipeline gone.toml", 1, "gone.toml: No such file");
    expect_failure("render phong -o no/a.png", 1, "there is no folder");
    expect_failure("view phong", 1, "`lamina render` needs no display");
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.png"));
}

TEST_F(Commands, StrictTurnsAWarningIntoAFailureAndKeepsTheOldFile) {
    scratch.write("bare.obj", "mtllib gone.mtl\n" + read_file(scratch / "floor.obj"));
    scratch.write("a.png", "old");
    expect_failure("render bare.obj --size 8x8 -o a.png --strict", 1, "gone.mtl");
    EXPECT_EQ(read_file(scratch / "a.png"), "old");
    expect_failure("render bare.obj --size 8x8 -o a.png", 0, "gone.mtl");
}

TEST_F(Commands, NoOutputReplacesAFileThatTheRunReads) {
    for (const char* name : {"t_1.png", "sky.png"})
        save_image(scratch / name, {{2, 1}, {glm::u8vec4(200), glm::u8vec4(255)}});
    std::filesystem::create_symlink("t_1.png", scratch / "link.png");
    scratch.write("a.mtl", "newmtl a\nmap_Kd t_1.png\n");
    scratch.write("a.obj", "mtllib a.mtl\nusemtl a\n" + read_file(scratch / "floor.obj"));
    scratch.write("a.frag", "#include \"part.txt\"\n#include \"part.html\"\nvoid main() { out_color = vec4(1.0); }");
    scratch.write("part.txt", "out vec4 out_color;");
    scratch.write("part.html", "// nothing");
    scratch.write("a.lamina", "input = 'a.obj'");
    for (const auto& [arguments, input] : {std::pair("render a.obj -o t_1.png", "t_1.png"),
                                           {"render a.obj -o link.png", "t_1.png"},
                                           {"render a.obj --frames 3 -o t_%d.png", "t_1.png"},
                                           {"render a.obj --frames 3 -o t_%d.png --resume", "t_1.png"},
                                           {"render a.obj --env sky.png -o ./sky.png", "sky.png"},
                                           {"graph a.obj --size 8x8 --add a.frag -o part.txt", "part.txt"},
                                           {"study a.obj --size 8x8 --add a.frag -o part.html", "part.html"},
                                           {"bench a.obj --csv a.mtl", "a.mtl"},
                                           {"bench a.lamina --json a.lamina", "a.lamina"},
                                           {"diff sky.png t_1.png -o t_1.png", "t_1.png"}}) {
        const std::string before = read_file(scratch / input);
        expect_failure(arguments, 2, "this run reads that file");
        EXPECT_EQ(read_file(scratch / input), before) << arguments;
    }
    EXPECT_FALSE(std::filesystem::exists(scratch / "t_0.png"));
    succeed("render a.obj --size 8x8 -o shot.png");
    succeed("render shot.png --size 9x9 -o shot.png");
}

TEST_F(Commands, AModelsAlternativesAreRefusedWhereTheInputIsNoModel) {
    scratch.write("a.toml", "objects = [{ model = 'floor.obj' }]");
    scratch.write("a.lamina", "input = 'a.toml'\noptions = ['--animation=Run']");
    for (const std::string key : {"scene", "variant", "animation"}) {
        for (const char* input : {"a.toml", "a.lamina"})
            expect_failure(fmt::format("render {} -o a.png --{} Run", input, key), 2, key + " = \"Run\" beside");
        expect_failure(fmt::format("render phong -o a.png --{} Run", key), 2, "it needs a model file");
    }
    render("a.lamina");
}

TEST_F(Commands, APassThatWritesColorBeforeLightingIsToldWhatCoversIt) {
    scratch.write("swap.frag", "uniform sampler2D color; in vec2 uv; out vec4 out_color;\n"
                               "void main() { out_color = texture(color, uv).bgra; }");
    scratch.write("backdrop.frag", "out vec4 out_color; void main() { out_color = vec4(1.0); }");
    const std::string early = "render floor.obj --size 8x8 -o a.png --strict --after shadows --add ";
    for (const char* rest : {"swap.frag", "swap.frag --pipeline forward", "backdrop.frag"})
        expect_failure(early + rest, 1, "changes nothing: surfaces and the sky are drawn over its 'color'");
    expect_failure(early + "swap.frag --env 1", 0, "pass 'swap' changes only the background");
    succeed(early + "backdrop.frag --env 1");
    render("floor.obj --add swap.frag --after deferred");
}

TEST_F(Commands, AnOldDriverIsNamedWithWhatToInstall) {
    const Outcome outcome = run_lamina(scratch, "info", {"MESA_GL_VERSION_OVERRIDE=3.3"});
    if (outcome.status == 0 && outcome.out.find("Mesa") == std::string::npos)
        GTEST_SKIP() << "only Mesa can pretend to be old";
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("needs OpenGL 4.5"), HasSubstr("OpenGL 3.3"), HasSubstr("apt install")));
}

TEST_F(Commands, WithNoCommandAndNoDisplayTheShowcaseGoesIntoANewFile) {
    scratch.write("lamina.png", "mine");
    EXPECT_THAT(succeed(""), HasSubstr("lamina-2.png"));
    EXPECT_EQ(load_image(scratch / "lamina-2.png").size, ivec2(1280, 720));
    EXPECT_EQ(read_file(scratch / "lamina.png"), "mine");
}

} // namespace
} // namespace lamina::test
