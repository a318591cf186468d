#include "support/program.hpp"

namespace lamina::test {
namespace {

struct Mistake {
    std::string name;
    std::string text; // of mine.frag, or of `file`
    std::vector<std::string> message;
    std::string options;
    std::string file = "mine.frag";
};

const std::string copy = "in vec2 uv; out vec4 out_color; void main() { out_color = vec4(uv, 0.0, 1.0); }";

std::string reading(const std::string& declaration, const std::string& expression) {
    return fmt::format("in vec2 uv;\n{}\nout vec4 out_color;\nvoid main() {{ out_color = vec4({}); }}", declaration,
                       expression);
}

const std::vector<Mistake> mistakes{
    {"MisspeltResource",
     reading("uniform sampler2D colour;", "texture(colour, uv)"),
     {"mine.frag:2", "did you mean 'color'?"}},
    {"ReadBeforeAnyWrite",
     reading("uniform sampler2D ao;", "texture(ao, uv)"),
     {"mine.frag:2", "put it after 'ssao'"},
     "--after shadows"},
    {"ResourceOfAnAbsentPass",
     reading("uniform sampler2D albedo;", "texture(albedo, uv)"),
     {"'gbuffer' writes: enable that too"},
     "--pipeline forward"},
    {"WrongSamplerKind",
     reading("uniform sampler2D shadow_map;", "texture(shadow_map, uv)"),
     {"mine.frag:2", "declare it as sampler2DArray"}},
    {"WrongSamplerType",
     reading("uniform usampler2D color;", "texture(color, uv)"),
     {"mine.frag:2", "declare it as sampler2D"}},
    {"BadRange", reading("uniform float a = 0.5; //@ 0-1 How far", "a"), {"mine.frag:2", "as in //@ 0..1"}},
    {"BackwardsRange", reading("uniform float a = 0.5; //@ 1..0", "a"), {"mine.frag:2", "lower end first"}},
    {"AnnotationOnItsOwnLine",
     reading("//@ 0..1\nuniform float a = 0.5;", "a"),
     {"mine.frag:2", "end of its uniform's line"}},
    {"AnnotatedConstant", reading("const float a = 0.5; //@ 0..1", "a"), {"mine.frag:2", "declare it as `uniform`"}},
    {"UnknownFormat", "out vec4 out_color; //@ RGB7\nvoid main() {}", {"mine.frag:1", "as in //@ RGBA16F half"}},
    {"HalfSizeBeforeMoreIsDrawn",
     "out vec4 out_color; //@ half\nvoid main() { out_color = vec4(1.0); }",
     {"'color' at 4x4", "'depth' at 8x8", "put it after 'deferred'"},
     "--after shadows"},
    {"OutputsOfTwoSizes",
     "out vec4 out_color;\nout float out_a; //@ half\nvoid main() { out_color = vec4(1.0); out_a = 1.0; }",
     {"'a' at 4x4", "'color' at 8x8", "give them one size\n"}},
    {"MissingImage",
     reading("uniform sampler2D a; //@ image \"gone.png\"", "texture(a, uv)"),
     {"mine.frag:2", "'gone.png'; give its path"}},
    {"IncludeCycle", "#include \"ring.glsl\"\n" + copy, {"ring.glsl:2", "form a cycle", "remove this one"}},
    {"MissingInclude", "\n#include \"gone.glsl\"\n" + copy, {"mine.frag:2", "'gone.glsl'; give its path"}},
    {"SyntaxErrorInAnInclude",
     "#include \"depth.glsl\"\n#include \"broken.glsl\"\n" + copy,
     {"broken.glsl:3: ", "syntax error"}},
    {"MisspeltFrameUniform", reading("uniform float tiem;", "tiem"), {"mine.frag:2", "did you mean 'time'?"}},
    {"FrameUniformOfAnotherType", reading("uniform vec3 eye;", "eye, 1.0"), {"mine.frag:2", "declare it as vec4"}},
    {"FrameUniformNotDeclared", reading("", "time"), {"mine.frag:4", "add #include \"view.glsl\""}},
    {"FrameUniformDeclaredTwice",
     reading("#include \"depth.glsl\"\nuniform float time;", "time"),
     {"mine.frag:3", "remove or rename yours"}},
    {"InputOfAnotherName", reading("in vec2 st;", "st, st"), {"mine.frag:2", "`in vec2 uv;`"}},
    {"ImageOfAnotherFormat",
     reading("layout(rgba16f) uniform image2D color;", "imageLoad(color, ivec2(0))"),
     {"mine.frag:2", "is RGBA8; give its layout that format"}},
    {"HookNeverClosed",
     "\nvoid on_vertex(inout Vertex v) {\n",
     {"mine.surface.glsl:2", "add the missing one"},
     "",
     "mine.surface.glsl"},
    {"NoOutput", "void main() { gl_FragColor = vec4(1.0); }", {"declare `out vec4 out_color;`"}},
    {"MisspeltOutput", "out vec4 out_colour; void main() { out_colour = vec4(1.0); }", {"did you mean out_color?"}},
    {"NanIntoEightBits", reading("uniform float zero = 0.0;", "zero / zero"), {"mine.frag wrote", "NaN"}},
    {"MisspeltHook",
     "\nvoid on_surfce(inout Surface s, Fragment f) {}",
     {"mine.surface.glsl:2", "did you mean 'on_surface'?"},
     "",
     "mine.surface.glsl"},
    {"ErrorInAHook",
     "\nvoid on_surface(inout Surface s, Fragment f) { s.albeedo = vec3(1.0); }",
     {"mine.surface.glsl:2: "},
     "",
     "mine.surface.glsl"},
    {"HookWithWrongArguments",
     "\nvoid on_surface(Surface s) {}",
     {"mine.surface.glsl:2", "void on_surface(inout Surface surface, Fragment fragment)"},
     "",
     "mine.surface.glsl"},
    {"MisspeltResourceInAHook",
     "\nuniform sampler2D aoo;\nvoid on_light(inout Arrival a, Surface s) {}",
     {"mine.surface.glsl:2", "did you mean 'ao'?"},
     "",
     "mine.surface.glsl"},
};

using Mistakes = testing::TestWithParam<Mistake>;

TEST_P(Mistakes, GetAMessageThatNamesThePassAndTheFix) {
    const Mistake& mistake = GetParam();
    const Scratch scratch;
    scratch.write("ball.toml", "objects = [{ shape = 'box' }]\nenvironment = 1\nlights = [{ kind = 'directional' }]");
    scratch.write("ring.glsl", "\n#include \"mine.frag\"");
    scratch.write("broken.glsl", "\n\nfloat broken() { return }");
    scratch.write(mistake.file, mistake.text);
    const Outcome outcome =
        run_lamina(scratch,
                   fmt::format("render ball.toml -o out.png --size 8x8 --set shadows.size=64 --strict --add {} {}",
                               mistake.file, mistake.options),
                   {"LAMINA_DUMP_SHADERS=" + scratch / "dump"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("pass 'mine'"));
    for (const std::string& part : mistake.message)
        EXPECT_THAT(outcome.err, HasSubstr(part));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out.png"));
}

INSTANTIATE_TEST_SUITE_P(, Mistakes, testing::ValuesIn(mistakes), [](const auto& run) { return run.param.name; });

} // namespace
} // namespace lamina::test
