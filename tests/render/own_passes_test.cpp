#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

namespace lamina::test {
namespace {

struct OwnPass : WithContext {
    Scratch scratch;
    Pipeline pipeline = load_pipeline("deferred");
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0.2f, 0.4f, 0.6f, 1}});

    void add(Stage stage, std::function<void(Graph&)> record) { add_pass(pipeline, "mine", stage, std::move(record)); }

    std::string fragment(const std::string& declarations, const std::string& color) const {
        return scratch.write("mine.frag",
                             fmt::format("{}\nin vec2 uv;\nout vec4 out_color;\nvoid main() {{ out_color = {}; }}",
                                         declarations, color));
    }

    std::string failure() {
        return error_of([&] { picture(scene, pipeline, {8, 8}); });
    }
};

TEST_F(OwnPass, ReadsTheNearestEarlierVersionWithItsParametersAsUniforms) {
    struct Tint : Pass {
        Param<vec3> tint{this, "tint", vec3(1), "Multiplies"};
        Choice order{this, "order", {"straight", "reversed"}, "Of the channels"};
        std::string shader;
        void record(Graph& graph) override {
            graph.fullscreen(shader).reads("color").reads_or("mask", vec4(0.5f)).writes("color");
        }
    };
    const std::string shader =
        fragment("uniform sampler2D color, mask;\nuniform vec3 tint;\n#ifdef ORDER_REVERSED\n#define rgb bgr\n#endif",
                 "vec4(texture(color, uv).rgb * tint * texture(mask, uv).r, 1)");
    register_pass({"tint", Stage::after_lighting, "", [&] {
                       auto pass = std::make_unique<Tint>();
                       pass->shader = shader;
                       return pass;
                   }});
    pipeline.enable("tint");
    pipeline.set("tint.tint", "1,2,10");
    pipeline.set("tint.order", "reversed");
    EXPECT_THAT(center_of(floats(scene, pipeline, {8, 8})), IsNear(vec3(0.3f, 0.4f, 1), 0.003));
}

TEST_F(OwnPass, ComputesIntoAnImageThatTheNextStepSamples) {
    const std::string compute = scratch.write("ramp.comp", R"(
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(rgba16f) writeonly uniform image2D out_ramp;
        void main() { imageStore(out_ramp, ivec2(gl_GlobalInvocationID), vec4(gl_GlobalInvocationID, 1)); })");
    add(Stage::display, [&](Graph& graph) { graph.compute(compute, {21, 11, 1}).writes("ramp", Format::RGBA16F); });
    EXPECT_THAT(floats(scene, pipeline, {21, 11}, "ramp").at(20, 0), IsNear(vec3(20, 10, 0), 0));
}

TEST_F(OwnPass, ReadsThePreviousFrame) {
    const std::string shader = fragment("uniform sampler2D previous_count;", "texture(previous_count, uv) + 1.0");
    add(Stage::display,
        [&](Graph& graph) { graph.fullscreen(shader).reads_previous("count", 3).writes("count", Format::R16F); });
    Renderer renderer(scene);
    for (int frame = 1; frame <= 4; ++frame)
        EXPECT_EQ(center_of(floats(renderer, pipeline, scene.cameras[0], {4, 4}, "count")).r, frame);
    EXPECT_EQ(renderer.plan().history_frames, 3);
}

TEST_F(OwnPass, AKeptStepRunsAgainOnlyWhenItsInputsChange) {
    const std::string shader = fragment("uniform float level;", "vec4(level)");
    float level = 1;
    int copies = 0;
    add(Stage::display, [&](Graph& graph) {
        graph.fullscreen(shader).set("level", level).writes("source", Format::R16F).kept();
        const auto copy = [&](StepContext& context) {
            ++copies;
            context.texture("copy").upload(context.texture("source").read_floats());
        };
        graph.custom(copy).reads("source").writes("copy", Format::R16F).kept();
    });
    Renderer renderer(scene);
    for (const float next : {1.f, 1.f, 1.f, 2.f, 2.f}) {
        level = next;
        scene.cameras[0].eye.y += 1;
        EXPECT_EQ(center_of(floats(renderer, pipeline, scene.cameras[0], {4, 4}, "copy")).r, level);
    }
    EXPECT_EQ(copies, 2);
}

// The view is added after `culling` and `light_culling` have recorded, and still gets its lists.
TEST_F(OwnPass, DrawsTheLitSceneFromAMirroredViewInOneCall) {
    scene = yard().scene();
    scene.lights = with_scattered_lamps(scene, bounds_of(scene), 30);
    scene.lights.push_back(daylight_sun());
    add(Stage::after_lighting, [](Graph& graph) {
        const View& camera = graph.frame.camera;
        const View mirror("mirror", camera.size, mat4(place({}, {-1, 1, 1})) * camera.view_from_world,
                          camera.clip_from_view);
        graph.add_view(mirror);
        graph.lit_scene(mirror).writes("mirrored", Format::RGBA16F).with_depth();
        graph.lit_scene(camera).writes("straight", Format::RGBA16F).tests_depth(gl::DepthTest::greater_or_equal);
    });
    Renderer renderer(scene);
    const FloatImage straight = floats(renderer, pipeline, scene.cameras[0], {160, 90}, "straight");
    const FloatImage mirrored = floats(renderer, pipeline, scene.cameras[0], {160, 90}, "mirrored");
    std::vector<double> errors;
    for (int y = 0; y < 90; ++y)
        for (int x = 0; x < 160; ++x)
            errors.push_back(length(mirrored.at(159 - x, y) - straight.at(x, y)));
    EXPECT_GT(center_of(straight).r, 0.01);
    EXPECT_LT(percentile(errors, 0.99), 0.003);
    for (const char* list : {"draws@mirror", "light_cells@mirror"})
        EXPECT_EQ(std::ranges::count(renderer.plan().resources, list, &Plan::Resource::name), 1) << list;
}

IN_EACH_RENDERER(Hooks);

TEST_P(Hooks, MoveVerticesChangeSurfacesAndAddLight) {
    const Scratch scratch;
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.objects[0].world_from_object = place({-3, 0, 0}); // out of view until the hook moves it
    scene.lights = {{.kind = LightKind::directional, .intensity = pi}};
    add_pass(pipeline, "mine", Stage::surfaces, [&](Graph& graph) {
        const auto hook = [&](HookPoint point, const char* file, const char* code) -> Step& {
            return graph.hook(point, scratch.write(file, code));
        };
        hook(HookPoint::vertex, "slide.glsl", "uniform float by; void slide(inout Vertex v) { v.position.x += by; }")
            .set("by", 3.f)
            .reach = 3;
        hook(HookPoint::surface, "dye.glsl", "void dye(inout Surface s, Fragment f) { s.albedo.r = 0.25; }");
        hook(HookPoint::light, "dim.glsl", "void dim(inout Arrival l, Surface s) { l.illuminance.g *= 0.5; }");
        hook(HookPoint::radiance, "lift.glsl", "void lift(inout vec3 r, Surface s) { r.b += base_exposure; }");
    });
    EXPECT_THAT(center_of(floats(scene, pipeline, {9, 9})), IsNear(vec3(0.25f, 0.5f, 2), 0.01));
}

TEST_F(OwnPass, AShaderErrorNamesThePassTheFileAndTheLine) {
    scratch.write("part.glsl", "// one\r\n/* two\r\nthree */ float f() {\r\nreturn nonsense; }");
    const std::string shader = fragment("#include \"math.glsl\"\n#include \"part.glsl\"", "vec4(f())");
    add(Stage::display, [&](Graph& graph) { graph.fullscreen(shader).writes("color"); });
    EXPECT_THAT(failure(),
                AllOf(HasSubstr("pass 'mine'"), HasSubstr(scratch / "part.glsl:4: "), HasSubstr("nonsense")));
}

TEST_F(OwnPass, ASamplerThatNoReadFeedsIsAnError) {
    const std::string shader = fragment("uniform sampler2D depth;", "texture(depth, uv)");
    add(Stage::display, [&](Graph& graph) { graph.fullscreen(shader).writes("color"); });
    EXPECT_THAT(failure(), AllOf(HasSubstr("pass 'mine'"), HasSubstr("nothing is bound to 'depth'")));
}

TEST_F(OwnPass, ACheckedFrameNamesTheFirstStepToWriteANan) {
    const std::string shader = fragment("", "vec4(uintBitsToFloat(0x7FC00000u + uint(uv.x)))");
    add(Stage::after_lighting, [&](Graph& graph) { graph.fullscreen(shader).writes("color"); });
    EXPECT_THAT(failure(), AllOf(HasSubstr("pass 'mine'"), HasSubstr("64 NaN or infinite pixels to 'color'")));
}

} // namespace
} // namespace lamina::test
