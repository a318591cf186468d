#include "support/rendering.hpp"

#include <lamina/gl/driver.hpp>
#include <lamina/gl/program_cache.hpp>
#include <lamina/gl/uniform_relay.hpp>

namespace lamina::test {
namespace {

using gl::ShaderSource;
using gl::ShaderStage;

constexpr const char* cover =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }";
constexpr const char* paint =
    "uniform vec3 paint; uniform float spare; out vec4 color; void main() { color = vec4(paint, 1); }";

gl::FindInclude among(const std::map<std::string, std::string>& files) {
    return [files](const std::string& name, const std::string& /*from*/) {
        return files.contains(name) ? std::optional(gl::ShaderFile{name, files.at(name)}) : std::nullopt;
    };
}

TEST(ShaderSources, LogsOfEveryVendorPointAtTheUsersLine) {
    const ShaderSource source(ShaderStage::fragment, {"main.frag", "#version 450\n#include \"a.glsl\"\nthird"},
                              {{"X", 1}}, among({{"a.glsl", "\nsecond"}}));
    const auto line_of = [&](const char* word) {
        return 1 + std::ranges::count(source.text().substr(0, source.text().find(word)), '\n');
    };
    EXPECT_EQ(source.locate(fmt::format("0:{}(7): error: no", line_of("second"))), "a.glsl:2: error: no");
    EXPECT_EQ(source.locate(fmt::format("0({}) : error C1008: no", line_of("third"))), "main.frag:3: error C1008: no");
    EXPECT_EQ(source.locate(fmt::format("ERROR: 0:{}: 'x' : no", line_of("third"))), "main.frag:3: 'x' : no");
}

TEST(ShaderSources, BadIncludesAreNamedWithTheirLine) {
    const auto expand = [](const char* text) {
        return error_of([&] {
            ShaderSource(ShaderStage::vertex, {"main.vert", text}, {},
                         among({{"a", "#include \"b\""}, {"b", "\n#include \"a\""}}));
        });
    };
    EXPECT_EQ(expand("\n#include \"c\""),
              "main.vert:2: cannot find the include 'c'; give its path from this file's folder");
    EXPECT_EQ(expand("#include \"a\""), "b:2: the includes form a cycle: main.vert -> a -> b -> a; remove this one");
    EXPECT_THAT(expand("#include a"), HasSubstr("main.vert:1: an include looks like"));
    EXPECT_EQ(expand("/*\n#include \"c\" */ // #include \"c\""), error_of([] {}));
}

struct Programs : WithContext {
    gl::Texture target{{Format::RGBA32F, {8, 8}}};
    gl::Framebuffer framebuffer{{&target}};
    gl::VertexArray no_vertices;

    vec4 draw(const gl::Program& program, int count = 3, const gl::DrawState& state = {}) const {
        framebuffer.bind();
        framebuffer.clear_color(vec4(0));
        gl::draw(program, no_vertices, count, state);
        return target.read_floats()[27];
    }
};

constexpr const char* many_uniforms = R"(uniform int pick;
    uniform vec3 choices[COUNT];
    uniform mat3 turn;
    uniform float preset = 4.0;
    uniform vec4 too_long[40];
    uniform float spare;
    out vec4 color;
    void main() { color = vec4(turn * choices[pick], preset + too_long[pick + 38].x); })";

gl::ProgramSource with_many_uniforms(const std::string& before, const gl::Defines& defines) {
    return {{{ShaderStage::vertex, {"v", cover}, defines},
             {ShaderStage::fragment, {"f", before + many_uniforms}, defines}}};
}

TEST_F(Programs, PlainUniformsInUseAreRelayedAsFarAsThereIsRoom) {
    const std::vector<ShaderSource> stages = with_many_uniforms("", {{"COUNT", 2}}).stages;
    const auto [vertex, fragment] = gl::with_uniforms_relayed(
        stages[0], stages[1], {{"pick", 1}, {"choices", 2}, {"turn", 1}, {"preset", 1}, {"too_long", 40}});
    const ShaderSource relayed(ShaderStage::fragment, {"f", fragment});
    for (const std::string name : {"pick", "choices", "turn", "preset", "too_long", "spare"})
        EXPECT_EQ(!relayed.declaration_of(name), name == "pick" || name == "choices" || name == "turn") << name;
    EXPECT_TRUE(gl::Program(vertex, fragment).uses("turn"));
}

TEST_F(Programs, RelayingUniformsChangesNoResultEvenWhereItCannotBeDone) {
    for (gl::ProgramSource source :
         {with_many_uniforms("", {{"COUNT", 2}}), with_many_uniforms("const int COUNT = 2;\n", {})}) {
        source.relays_uniforms = true;
        gl::Program program(source);
        program.set("pick", 1);
        program.set("choices", std::vector<vec3>{vec3(9), vec3(1, 2, 1e-30f)});
        program.set("turn", mat3(0, 1, 0, -1, 0, 0, 0, 0, 1));
        program.set("too_long", std::vector<vec4>(40, vec4(0.5f)));
        EXPECT_EQ(draw(program), vec4(-2, 1, 1e-30f, 4.5f));
        EXPECT_FALSE(program.uses("spare"));
    }
}

TEST_F(Programs, AVariantCompilesWithAByteOrderMarkCrlfAndRepeatedIncludes) {
    const std::string text =
        "\xEF\xBB\xBF#version 450 core\r\n#if LEVEL > 5\r\n#include \"half.glsl\"\r\n#endif\r\n # include <half.glsl> "
        "// ½\r\n"
        "#include \"half.glsl\"\r\nout vec4 color; void main() { color = vec4(half_of(LEVEL)); }\r\n";
    for (const int level : {3, 7}) {
        const gl::Program program({{{ShaderStage::vertex, {"v", cover}},
                                    {ShaderStage::fragment,
                                     {"f", text},
                                     {{"LEVEL", level}},
                                     among({{"half.glsl", "float half_of(float x) { return x / 2.0; }"}})}}});
        EXPECT_EQ(draw(program).r, level / 2.0);
    }
}

TEST_F(Programs, AllFiveDrawingStagesRun) {
    const auto stage = [](const char* name, const char* text) {
        return ShaderSource(gl::stage_of(name), {name, text});
    };
    const gl::Program program({{
        stage("a.vert", "out float a; void main() { a = 2.0; }"),
        stage("a.tesc", R"(layout(vertices = 1) out; in float a[]; out float b[];
            void main() { b[gl_InvocationID] = a[0] * 3.0; gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1); })"),
        stage("a.tese", "layout(triangles) in; in float b[]; out float c; void main() { c = b[0] * 5.0; gl_Position = "
                        "vec4(gl_TessCoord.xy * 4.0 - 1.0, 0, 1); }"),
        stage("a.geom",
              R"(layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; in float c[]; out float d;
            void main() { for (int i = 0; i < 3; ++i) { d = c[i] * 7.0; gl_Position = gl_in[i].gl_Position; EmitVertex(); } })"),
        stage("a.frag", "in float d; out vec4 color; void main() { color = vec4(d * 11.0); }"),
    }});
    EXPECT_NEAR(draw(program, 1, {.primitive = gl::Primitive::patches, .patch_vertices = 1}).r, 2 * 3 * 5 * 7 * 11,
                0.01);
}

TEST_F(Programs, AComputeShaderCoversAllThreads) {
    gl::Program program(
        {{{ShaderStage::compute, {"c", R"(layout(local_size_x = 4) in; layout(std430) buffer numbers { int n[]; };
        void main() { if (gl_GlobalInvocationID.x < n.length()) n[gl_GlobalInvocationID.x] *= 2; })"}}}});
    const gl::Buffer numbers(std::vector{1, 2, 3, 4, 5});
    program.bind("numbers", numbers);
    gl::dispatch(program, {5, 1, 1});
    gl::memory_barrier();
    EXPECT_THAT(numbers.read<int>(), testing::ElementsAre(2, 4, 6, 8, 10));
}

TEST_F(Programs, AnUnusedUniformIsFineAndAMisspeltOrMistypedOneIsNot) {
    gl::Program program(cover, paint);
    program.set("spare", 1.f);
    EXPECT_THAT(error_of([&] { program.set("pain", vec3(1)); }),
                HasSubstr("unknown uniform 'pain'; did you mean 'paint'?"));
    EXPECT_THAT(error_of([&] { program.set("paint", 1.f); }), HasSubstr("'paint' is declared with another type"));
}

TEST_F(Programs, CompileAndLinkErrorsNameTheirFiles) {
    EXPECT_THAT(error_of([] { gl::Program(cover, "\n\nvoid main() { oops; }"); }), HasSubstr("fragment shader:3: "));
    EXPECT_THAT(error_of([] {
                    gl::Program("out vec2 x; void main() { x = vec2(1); }",
                                "in vec3 x; out vec3 c; void main() { c = x; }");
                }),
                HasSubstr("vertex shader + fragment shader: "));
}

TEST_F(Programs, TheCacheServesTheSecondBuildAndSurvivesDamage) {
    if (!gl::driver().has_program_binaries) GTEST_SKIP() << "the driver has no program binaries";
    const Scratch scratch;
    const auto build_and_draw = [&](const char* fragment) {
        gl::Program program = gl::cached_program(
            {{{ShaderStage::vertex, {"v", cover}}, {ShaderStage::fragment, {"f", fragment}}}}, scratch / "cache");
        program.set("paint", vec3(1, 2, 3));
        EXPECT_THAT(draw(program), IsNear(vec3(1, 2, 3), 0));
        return program.came_from_binary();
    };
    EXPECT_FALSE(build_and_draw(paint));
    EXPECT_TRUE(build_and_draw(paint));
    const Path entry = *std::filesystem::directory_iterator(scratch / "cache");
    write_file(entry, read_file(entry).substr(0, 100));
    EXPECT_FALSE(build_and_draw(paint));
    EXPECT_TRUE(build_and_draw(paint));
    EXPECT_FALSE(build_and_draw("uniform vec3 paint; out vec3 other; void main() { other = paint; }"));
}

TEST_F(Programs, NoStateLeaksFromOneDrawIntoAClearOrTheNextDraw) {
    gl::Program program(cover, paint);
    program.set("paint", vec3(1));
    EXPECT_EQ(draw(program).r, 1);
    EXPECT_EQ(draw(program, 3, {.blend = gl::Blend::multiply, .scissor = ivec4(0, 0, 1, 1)}).r, 0);
    EXPECT_EQ(draw(program, 3, {.cull = gl::Cull::front}).r, 0);
    EXPECT_EQ(draw(program).r, 1);
}

TEST_F(Programs, DriverErrorsReachTheLog) {
    const gl::Program program(cover, paint);
    expected_problems = 1;
    EXPECT_THAT(log_of([&] { draw(program, -1); }), HasSubstr("error: OpenGL: "));
}

} // namespace
} // namespace lamina::test
