#include "support/rendering.hpp"

#include <lamina/app/settings_file.hpp>
#include <lamina/app/workbench/workbench.hpp>
#include <lamina/measure/suite.hpp>

namespace lamina::test {
namespace {

constexpr ivec2 size(32, 32);
constexpr ivec3 red(255, 0, 0);
constexpr ivec3 green(0, 255, 0);
constexpr ivec3 blue(0, 0, 255);

// The window's workings, without a window. The scene is an unlit red floor, shown as it is.
struct Workbenches : WithContext {
    Scratch scratch;
    FileWatch watch;
    Loader loader;
    std::optional<Workbench> bench;
    Options options{.input = scratch.write("scene.toml", floor("[1, 0, 0]")),
                    .pipelines = {scratch.write("pipeline.toml", "passes = ['gbuffer', 'deferred']")},
                    .sizes = {size}};

    static std::string floor(const std::string& color) {
        return "environment = 1\ncameras = [{ eye = [0, 3, 0.001], fov = 20 }]\n"
               "objects = [{ shape = 'plane', material = { shading = 'unlit', base_color = " +
               color + " } }]";
    }

    static std::string shader(const std::string& color, const std::string& more = "") {
        return more +
               "\nuniform sampler2D color; in vec2 uv; out vec4 c; void main() { c = texture(color, uv); c.rgb = " +
               color + "; }";
    }

    void open() {
        loader.start({options});
        bench.emplace(options, loader, watch);
        settle();
    }

    // Runs until `holds`, and then until the picture is still.
    void settle(const std::function<bool()>& holds = [] { return true; }) {
        for (const Stopwatch waited; waited.milliseconds() < 60'000;
             std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            bench->update({}, size);
            if (bench->subject() != nullptr && bench->is_still() && !loader.is_busy() && holds()) return;
        }
        ADD_FAILURE() << "it did not settle; " << bench->error();
    }

    Image screen() const {
        const gl::Texture target({Format::RGBA8, size});
        bench->show(gl::Framebuffer({&target}));
        return read_image(target);
    }

    ivec3 shown(int x = 8) const { return screen().at(x, 16); }

    void comes_to_show(ivec3 color) {
        settle([&] { return shown() == color && bench->error().empty(); });
    }

    void comes_to_say(const std::string& part) {
        ++expected_problems;
        settle([&] { return bench->error().find(part) != std::string::npos; });
    }
};

TEST_F(Workbenches, AStillSceneStopsDrawingUntilSomethingChanges) {
    options.added = {{scratch.write("mine.frag", shader("c.rgb * gain", "uniform float gain = 1.0;"))}};
    open();
    EXPECT_FALSE(bench->update({}, size));
    EXPECT_TRUE(bench->update({.scroll = 1}, size));
    settle();
    bench->scene()->pipeline.set("mine.gain", "0");
    EXPECT_TRUE(bench->update({}, size));
    EXPECT_EQ(shown(), ivec3(0));

    scratch.write("mine.frag", shader("vec3(time)", "uniform float time;"));
    bench->paused = true;
    settle([&] { return bench->scene()->depends_on_time(); });
    const double time = bench->time().value_or(0);
    bench->step();
    EXPECT_TRUE(bench->update({}, size));
    EXPECT_DOUBLE_EQ(bench->time().value_or(0), time + 1.0 / 30);
    bench->paused = false;
    for (int frame = 0; frame < 10; ++frame)
        EXPECT_TRUE(bench->update({}, size));
}

TEST_F(Workbenches, EditsOfAnIncludeShowAndABrokenOneKeepsThePictureAndTheSliders) {
    options.added = {{scratch.write(
        "mine.frag", shader("gain * swap(c.rgb)", "#include \"part.glsl\"\nuniform float gain = 0.0;"))}};
    scratch.write("part.glsl", "vec3 swap(vec3 c) { return c.grb; }");
    open();
    bench->scene()->pipeline.set("mine.gain", "1");
    comes_to_show(green);
    scratch.write("part.glsl", "\nvec3 swap(vec3 c) { return c.gbr }");
    comes_to_say("part.glsl:2: ");
    EXPECT_EQ(shown(), green);
    scratch.write("part.glsl", "#include \"later.glsl\"");
    comes_to_say("cannot find the include");
    scratch.write("later.glsl", "vec3 swap(vec3 c) { return c.gbr; }");
    comes_to_show(blue);
    scratch.write("mine.frag", shader("c.rgb")); // its parameter is gone
    comes_to_show(red);
}

TEST_F(Workbenches, EditsOfThePipelineAndTheSceneShowAndKeepTheCamera) {
    open();
    bench->update({.scroll = 1}, size);
    const dvec3 eye = bench->scene()->shot.camera.eye;
    scratch.write("swap.frag", shader("c.grb"));
    scratch.write("pipeline.toml", "passes = ['gbuffer', 'deferred']\nadd = 'swap.frag'");
    comes_to_show(green);
    scratch.write("scene.toml", floor("[0, 0, 1"));
    comes_to_say("scene.toml:3: ");
    EXPECT_EQ(shown(), green);
    scratch.write("scene.toml", floor("[0, 0, 1.0]"));
    comes_to_show(blue);
    EXPECT_EQ(bench->scene()->shot.camera.eye, eye);
}

TEST_F(Workbenches, DroppedFilesActByTheirKindAndABadOneChangesNothing) {
    open();
    bench->update({.dropped = {scratch.write("swap.frag", shader("c.grb"))}}, size);
    comes_to_show(green);
    bench->update({.dropped = {scratch.write("empty.gltf", "{")}}, size);
    comes_to_say("empty.gltf");
    EXPECT_EQ(shown(), green);
    EXPECT_EQ(bench->title(), "scene.toml");
    bench->update({.dropped = {scratch.write("other.toml", "pipeline = 'pipeline.toml'\n" + floor("[0, 1, 0]"))}},
                  size);
    comes_to_show(red); // the added shader stays
    bench->update({.dropped = {scratch.write("short.toml", "passes = ['forward']")}}, size);
    settle([&] { return bench->scene()->pipeline.find("forward") != nullptr; });
    bench->take_file("triangle");
    while (bench->scene() != nullptr && bench->error().empty())
        bench->update({}, size);
    EXPECT_EQ(bench->title(), "triangle");
}

TEST_F(Workbenches, AScreenshotReopensAsTheSameView) {
    options.pipelines = {"deferred"};
    options.lights = {3};
    options.time = 2;
    open();
    bench->update({.left_drag = {0.2f, -0.1f}, .scroll = -7}, size);
    bench->scene()->pipeline.set("tonemap.operator", "agx");
    bench->scene()->pipeline.disable("fxaa");
    bench->choose_pipeline("forward");
    settle();
    const Image seen = screen();
    bench->save_picture(scratch / "shot.png");
    EXPECT_EQ(psnr(load_image(scratch / "shot.png"), seen), identical_db);
    EXPECT_THAT(command_line(bench->options()),
                AllOf(HasSubstr("--pipeline=forward"), HasSubstr("--disable=fxaa --set=tonemap.operator=agx")));
    options = load_settings(scratch / "shot.png");
    open();
    EXPECT_EQ(psnr(screen(), seen), identical_db);
}

TEST_F(Workbenches, AComparisonShowsTheOtherFrameWithItsDecibelsAndTime) {
    options.added = {{scratch.write("swap.frag", shader("c.grb"))}};
    open();
    bench->comparison.against = {.pass = "swap"};
    settle();
    EXPECT_EQ(shown(8), green);
    EXPECT_EQ(shown(28), red);
    EXPECT_NEAR(bench->comparison.difference()->psnr_db, 10 * std::log10(1.5), 1e-6); // two channels of three
    EXPECT_GT(bench->comparison.times().value_or(Comparison::Times{}).other, 0);
    bench->comparison.shows_difference = true;
    EXPECT_THAT(shown(), IsNear(ivec3(255), 1));
    bench->comparison.against = {.pipeline = scratch.write("other.toml", "passes = ['forward']")};
    settle();
    EXPECT_EQ(bench->comparison.difference()->psnr_db, identical_db);
}

TEST_F(Workbenches, TheInspectorHasEachResourceAsItIsAfterEachStep) {
    options.added = {{scratch.write("swap.frag", shader("c.grb"))}};
    open();
    Inspector& inspector = bench->inspector;
    inspector.is_on = true;
    const auto middle_of = [&](const Inspector::Choice& choice) {
        inspector.choice = choice;
        settle();
        return inspector.chosen() == nullptr ? dvec4(-1) : inspector.texel_at(vec2(0.5f)).second;
    };
    EXPECT_THAT(middle_of({"color", 0}), IsNear(vec3(1), 1e-3)); // the background
    EXPECT_THAT(middle_of({"color", 2}), IsNear(vec3(1, 0, 0), 1e-3));
    EXPECT_THAT(middle_of({"color"}), IsNear(vec3(0, 1, 0), 0));
    EXPECT_THAT(middle_of({"depth", 0}), IsNear(vec3(-1), 0));
    EXPECT_THAT(middle_of({"normal"}), IsNear(vec3(0, 1, 0), 1e-3)); // which nothing else reads
    inspector.look = {.range = {-1, 3}, .channel = 1};
    EXPECT_THAT(read_image(*inspector.picture(size)).at(16, 16), IsNear(vec3(127.5f), 0.5));
    EXPECT_THAT(read_image(inspector.entries().back().thumbnail.value()).at(45, 45), IsNear(green, 0));
}

TEST_F(Workbenches, TheInspectorReachesLayersLevelsAndSamples) {
    options.pipelines = {"forward"};
    options.settings = {"forward.samples=4"};
    open();
    add_pass(bench->scene()->pipeline, "layers", Stage::display, [](Graph& graph) {
        const auto fill = [](StepContext& context) { context.texture("stack").clear(vec4(7, 8, 9, 0), {2, 1}); };
        graph.custom(fill).writes("stack", {Format::RGBA32UI, ivec2(8), gl::TextureKind::array, 3, 2});
    });
    Inspector& inspector = bench->inspector;
    inspector.is_on = true;
    inspector.choice = {.resource = "stack", .slice = {2, 1}};
    settle();
    EXPECT_EQ(inspector.texel_at({0.9f, 0.1f}), std::pair(ivec2(3, 3), dvec4(7, 8, 9, 0)));
    inspector.choice = {"color_samples"};
    settle();
    inspector.look.sample = 3;
    EXPECT_THAT(inspector.texel_at(vec2(0.5f)).second, IsNear(vec3(1, 0, 0), 1e-3));
}

TEST_F(Workbenches, TheNanCheckNamesTheFirstStep) {
    options.added = {
        {scratch.write("first.frag", shader("sqrt(c.rgb - lower)", "uniform float lower = 0.0;")), "deferred"},
        {scratch.write("second.frag", shader("c.rgb")), "first"}};
    open();
    bench->find_nan();
    EXPECT_THAT(bench->notice(), HasSubstr("No step"));
    bench->scene()->pipeline.set("first.lower", "0.5");
    bench->find_nan();
    ++expected_problems;
    EXPECT_THAT(bench->error(), HasSubstr("pass 'first': first.frag wrote 1024 NaN"));
}

TEST_F(Workbenches, StepsCountTheirTrianglesAndFragments) {
    open();
    Shot shot = bench->scene()->shot;
    shot.timed = shot.counted = true;
    Renderer& renderer = bench->scene()->renderer;
    renderer.draw(bench->scene()->pipeline, shot);
    gl::finish();
    const auto cost = std::ranges::find(renderer.step_costs(), "gbuffer", &StepCost::pass);
    EXPECT_EQ(cost->primitives, 2);
    EXPECT_EQ(cost->fragments, area(size));
}

TEST_F(Workbenches, TimeThePipelinesOnTheViewAndLeaveItAsItIs) {
    open();
    bench->benchmark.budget = 60;
    bench->benchmark.start(*bench->scene(), "floor");
    EXPECT_TRUE(bench->has_work());
    EXPECT_TRUE(bench->update({.scroll = 1}, size));
    EXPECT_EQ(shown(), red);
    bench->take_file(scratch.write("other.toml", "pipeline = 'pipeline.toml'\n" + floor("[0, 1, 0]")));
    comes_to_show(green);
    EXPECT_FALSE(bench->benchmark.is_running());

    bench->benchmark.budget = 0.2f;
    bench->benchmark.start(*bench->scene(), "floor");
    settle([&] { return bench->scene()->renderer.scene().scene().lights.empty() && !bench->benchmark.is_running(); });
    EXPECT_EQ(bench->benchmark.result().cells.back().all_lamps, 4096);
    EXPECT_EQ(bench->benchmark.result().cells.back().at.size, size);
    EXPECT_EQ(bench->benchmark.plot().lines.size(), architectures().size());
    EXPECT_EQ(bench->error(), "");
}

} // namespace
} // namespace lamina::test
