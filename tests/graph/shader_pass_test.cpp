#include "support/rendering.hpp"

#include <lamina/base/text.hpp>
#include <lamina/graph/shader_knob.hpp>

#include <rapidcheck.h>

namespace lamina::test {
namespace {

const std::string invert = R"(uniform sampler2D color;      // a sampler named after a resource reads it
uniform float amount = 1.0;   //@ 0..1 How far to invert
in vec2 uv;
out vec4 out_color;           // out_NAME writes the resource NAME
void main() {
    vec3 c = texture(color, uv).rgb;
    out_color = vec4(mix(c, 1.0 - c, amount), 1.0);
}
)";

struct ShaderPasses : WithContext {
    Scratch scratch;
    Pipeline pipeline = load_pipeline("deferred");
    Scene scene = lit_floor();

    static Scene lit_floor() {
        Scene floor = seen_from_above({.base_color = {0.6f, 0.3f, 0.1f, 1}});
        floor.environment = vec3(1);
        return floor;
    }

    void add(const std::string& name, const std::string& text, const std::string& after = "") {
        pipeline.add({scratch.write(name, text), after});
    }

    FloatImage raw(const std::string& resource, ivec2 size = {16, 16}) {
        return floats(scene, pipeline, size, resource);
    }
};

TEST_F(ShaderPasses, AFragmentShaderIsAPassWithASwitchAndAParameter) {
    const ivec4 before = picture(scene, pipeline, {16, 16}).at(8, 8);
    add("invert.frag", invert);
    EXPECT_EQ(pipeline.slots.back().name, "invert");
    EXPECT_THAT(picture(scene, pipeline, {16, 16}).at(8, 8), IsNear(255 - before, 0));
    pipeline.set("invert.amount", "0.5");
    EXPECT_THAT(picture(scene, pipeline, {16, 16}).at(8, 8), IsNear(vec3(127.5f), 0.5));
    pipeline.disable("invert");
    EXPECT_THAT(picture(scene, pipeline, {16, 16}).at(8, 8), IsNear(before, 0));
}

TEST_F(ShaderPasses, EveryKindOfUniformIsAParameter) {
    add("kinds.frag", R"(
uniform float gain = -.5f, spare = 2.0;     //@ -1 .. 1 Two on a line
uniform int steps = 3;                      //@ 1..8
uniform bool flip = true;                   //@ Upside down
uniform vec2 shift = vec2(0.25);            // with no annotation
uniform vec3 tint = vec3(1, 0.5, 0.25);     //@ colour Of it all
uniform ivec4 box = ivec4(1, 2, 3, 4);      //@ 0..9
uniform int edgeMode = 1;                   //@ soft|hard
uniform float third = 1.0 / 3.0;
out vec4 out_values; //@ RGBA32F
void main() {
    out_values = vec4(gain + spare * float(steps), flip ? shift.y : tint.b, float(box.w + 10 * edgeMode) + third, 1.0);
})");
    std::vector<std::string> described;
    for (const Parameter* parameter : pipeline.find("kinds")->pass->parameters())
        described.push_back(
            fmt::format("{}={} [{}] {}", parameter->name, parameter->text(), parameter->accepts(), parameter->help));
    EXPECT_THAT(described, testing::ElementsAre("gain=-0.5 [-1..1] Two on a line", "spare=2 [-1..1] Two on a line",
                                                "steps=3 [1..8] ", "flip=true [true, false] Upside down",
                                                "shift=0.25,0.25 [2 times 0..1] ", "tint=1,0.5,0.25 [R,G,B] Of it all",
                                                "box=1,2,3,4 [4 times 0..9] ", "edgeMode=hard [soft, hard] "));
    EXPECT_THAT(center_of(raw("values")), IsNear(vec3(5.5f, 0.25f, 14 + 1 / 3.f), 1e-5));
    for (const auto& [key, value] :
         {std::pair("steps", "5"), {"flip", "off"}, {"tint", "0,0,0.75"}, {"box", "0,0,0,7"}, {"EdgeMode", "Soft"}})
        pipeline.set(std::string("kinds.") + key, value);
    EXPECT_THAT(center_of(raw("values")), IsNear(vec3(9.5f, 0.75f, 7 + 1 / 3.f), 1e-5));
}

TEST_F(ShaderPasses, HelpersGiveTheGeometrysDepthPositionAndNormal) {
    scene.cameras = {{.eye = {0, 2, 2}, .fov = 20}};
    add("gauge.frag", R"(#include "depth.glsl"
uniform sampler2D depth;
in vec2 uv;
layout(location = 1) out vec4 out_place; //@ RGBA32F
layout(location = 0) out vec4 out_rest;  //@ rgba32f
void main() {
    out_place = vec4(scene_position(position_at(depth, uv)), 1.0);
    out_rest = vec4(depth_at(depth, uv), normal_at(depth, uv).y, time, 1.0);
})");
    const FloatImage places = raw("place", {33, 33});
    EXPECT_THAT(center_of(places), IsNear(vec3(0), 1e-3));
    EXPECT_NEAR(places.at(32, 16).x, std::sqrt(8) * std::tan(glm::radians(10.0)) * 32 / 33, 1e-3);
    const Shot shot{.camera = scene.cameras[0], .size = {33, 33}, .time = 7, .output = {true, "rest"}};
    EXPECT_THAT(center_of(read_float_image(Renderer(scene).draw(pipeline, shot))),
                IsNear(vec3(std::sqrt(8.f), 1, 7), 1e-3));
}

TEST_F(ShaderPasses, AnOutputHasItsAnnotatedShapeAndALaterPassReadsItByName) {
    add("first.frag", "out float out_small; //@ 1/4 R32F\nvoid main() { out_small = 1234.5; }");
    add("second.frag", R"(uniform sampler2D small;
uniform sampler2D ao; //@ or 0.25
out vec3 out_seen; //@ RGBA32F 4x4
void main() { out_seen = vec3(textureSize(small, 0).x, texture(small, vec2(0.5)).r, texture(ao, vec2(0.5)).r); })");
    EXPECT_THAT(center_of(raw("seen", {64, 64})), IsNear(vec3(16, 1234.5f, 1), 0.01));
    pipeline.disable("ssao");
    EXPECT_THAT(center_of(raw("seen", {32, 32})), IsNear(vec3(8, 1234.5f, 0.25f), 0.01));
}

TEST_F(ShaderPasses, AnImageFileIsUprightAndAsStoredUnlessItIsSrgb) {
    save_image(scratch / "two rows.png", {{1, 2}, {{188, 0, 0, 255}, {0, 0, 188, 255}}});
    const std::string rest = "in vec2 uv; out vec4 out_seen; void main() { out_seen = texture(logo, uv); }";
    add("plain.frag", "uniform sampler2D logo; //@ image \"two rows.png\" nearest\n" + rest);
    const FloatImage seen = raw("seen");
    EXPECT_THAT(seen.at(8, 0), IsNear(vec3(188 / 255.f, 0, 0), 1e-3));
    EXPECT_THAT(seen.at(8, 15), IsNear(vec3(0, 0, 188 / 255.f), 1e-3));
    add("decoded.frag", "uniform sampler2D logo; //@ image \"two rows.png\" srgb nearest\n" + rest);
    EXPECT_THAT(raw("seen").at(8, 0), IsNear(vec3(0.503f, 0, 0), 0.005));
}

TEST_F(ShaderPasses, AComputeShaderCoversItsImageAndGetsAZeroedBuffer) {
    add("count.comp", R"(layout(local_size_x = 8, local_size_y = 8) in;
layout(std430) buffer out_total { uint total; }; //@ 4 bytes
layout(r32f) writeonly uniform image2D out_column; //@ half
void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, uvec2(imageSize(out_column))))) return;
    atomicAdd(total, 1u);
    imageStore(out_column, ivec2(gl_GlobalInvocationID.xy), vec4(gl_GlobalInvocationID.x));
})");
    add("report.frag", R"(layout(std430) readonly buffer total { uint count; };
uniform sampler2D column;
out vec4 out_seen;
void main() { out_seen = vec4(count, texelFetch(column, ivec2(9, 5), 0).r, 0.0, 1.0); })");
    Renderer renderer(scene);
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_THAT(center_of(floats(renderer, pipeline, scene.cameras[0], {20, 12}, "seen")),
                    IsNear(vec3(60, 9, 0), 0));
}

TEST_F(ShaderPasses, WhatItDiscardsIsZero) {
    add("half.frag", "in vec2 uv; out vec4 out_mask; void main() { if (uv.x < 0.5) discard; out_mask = vec4(1.0); }");
    EXPECT_THAT(raw("mask").at(0, 0), IsNear(vec3(0), 0));
}

TEST_F(ShaderPasses, APassGetsAsManyEarlierFramesAsItAsksFor) {
    add("sum.frag", R"(uniform sampler2D previous_ages; //@ frames 2
uniform float time;
out vec4 out_ages; //@ RGBA32F
void main() { out_ages = vec4(time, texture(previous_ages, vec2(0.5)).rg, 1.0); })");
    const Shot shot{.camera = scene.cameras[0], .size = {4, 4}, .time = 10, .output = {true, "ages"}};
    EXPECT_THAT(center_of(read_float_image(Renderer(scene).draw_finished(pipeline, shot, {.interval = 1}))),
                IsNear(vec3(10, 9, 8), 0));
}

TEST_F(ShaderPasses, APassBeforeToneMappingWorksOnRadiance) {
    const vec3 before = center_of(raw(""));
    const std::string doubled =
        "uniform sampler2D color; in vec2 uv; out vec4 any_name; void main() { any_name = 2.0 * texture(color, uv); }";
    add("a.frag", doubled, "skybox");
    add("b.frag", doubled, "forward"); // which this pipeline lacks
    add("c.frag", "//@ stage after_lighting\n" + doubled);
    add("d.frag", doubled);
    EXPECT_THAT(center_of(raw("")), IsNear(8.f * before, 0.01));
}

TEST_F(ShaderPasses, APassAfterToneMappingGetsEncodedColoursEvenWhenThatIsOff) {
    pipeline.disable("tonemap");
    const ivec4 before = picture(scene, pipeline, {16, 16}).at(8, 8);
    add("invert.frag", invert, "tonemap");
    EXPECT_THAT(picture(scene, pipeline, {16, 16}).at(8, 8), IsNear(255 - before, 0));
}

TEST_F(ShaderPasses, PipelineFilesListAndAddThem) {
    scratch.write("invert.frag", invert);
    scratch.write("again.frag", invert);
    scratch.write("base.toml",
                  "passes = ['gbuffer', 'deferred', 'tonemap', 'invert.frag', 'fxaa']\n[invert]\namount = 0.25");
    const Pipeline loaded = load_pipeline(scratch.write(
        "mine.toml", "base = 'base.toml'\nadd = [{ file = 'again.frag', after = 'deferred' }]\ndisable = 'again'"));
    std::vector<std::string> names;
    for (const Pipeline::Slot& slot : loaded.slots)
        names.push_back(slot.name + (slot.enabled ? "" : " off"));
    EXPECT_THAT(names, testing::ElementsAre("gbuffer", "deferred", "again off", "tonemap", "invert", "fxaa"));
    EXPECT_EQ(loaded.slots[4].pass->parameter("amount").text(), "0.25");
}

TEST_F(ShaderPasses, AFileAsPeopleSaveItGivesTheSamePictureAndLines) {
    const auto untidy = [](const std::string& text) { return "\xEF\xBB\xBF" + join(split(text, '\n'), " \t\r\n  "); };
    add("clean.frag", invert);
    pipeline.set("clean.amount", "0.3");
    const Image clean = picture(scene, pipeline, {16, 16});
    pipeline.disable("clean");
    add("雪 Copy.FRAG", untidy("#version 450 core\n\n" + invert));
    pipeline.set("雪 copy.amount", "0.3");
    EXPECT_EQ(psnr(picture(scene, pipeline, {16, 16}), clean), identical_db);

    scratch.write("part.glsl", untidy("/* two\nlines */\nfloat broken() { return nothing; }"));
    add("uses.frag", untidy("#include \"part.glsl\"\n" + invert));
    EXPECT_THAT(error_of([&] { picture(scene, pipeline); }), HasSubstr(scratch / "part.glsl:3: "));
}

TEST(GlslOutlines, AnyTextIsReadAndRewrittenLineForLine) {
    const std::vector<std::string> pieces{"uniform", "float", "vec3", "a", "b",  "layout", "(",  ")",  "{",      "}",
                                          "[",       "]",     ";",    ",", "=",  "1.",     ".",  "\n", " ",      "//@",
                                          "0..1",    "/*",    "*/",   "#", "if", "\\",     "\"", "|",  "struct", "\r"};
    EXPECT_TRUE(rc::check([&] {
        const std::string text =
            join(*rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)), *rc::gen::element("", " "));
        const GlslOutline outline({"file", text});
        RC_ASSERT(outline.rewritten({}, {}) == text);
        RC_ASSERT(std::ranges::count(outline.rewritten({{"a", "longer"}}, outline.functions_beyond({})), '\n') ==
                  std::ranges::count(text, '\n'));
        for (const GlslOutline::Declaration& declaration : outline.declarations())
            error_of([&] { knob_of(declaration); }); // it may refuse, but only with a message
    }));
}

} // namespace
} // namespace lamina::test
