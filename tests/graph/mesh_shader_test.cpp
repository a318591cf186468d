#include "support/rendering.hpp"

#include <lamina/app/setup.hpp>

namespace lamina::test {
namespace {

constexpr ivec2 size(64, 64);
constexpr float sunlit = 0.8f; // the radiance of the floor

// A white roof over the left half of a grey floor, seen from above, under a sun that comes from the left at 45°.
Scene roof_over_floor() {
    Scene scene = seen_from_above({.shading = Shading::phong});
    scene.lights = {{.kind = LightKind::directional, .intensity = pi * std::sqrt(2.f), .direction = {1, -1, 0}}};
    scene.add(0, scene.add(Material{.shading = Shading::phong, .base_color = vec4(1)}),
              place({-0.5, 0.25, 0}, {0.5, 1, 1}));
    return scene;
}

float red_at(const FloatImage& image, double x) {
    return image.at(static_cast<int>((x + 1) / 2 * size.x), size.y / 2).r;
}

IN_EACH_RENDERER(MeshShaders);

TEST_P(MeshShaders, TwoSurfaceFilesMayUseTheSameNames) {
    const Scratch scratch;
    const auto scaling = [](const std::string& member) {
        return "struct Mine { float roughness; };\nuniform float roughness = 0.5; //@ 0..1\n"
               "float square(Mine mine) { return mine.roughness; }\n"
               "void on_surface(inout Surface s, Fragment f) { s.roughness = 1.0; s." +
               member + " square(Mine(roughness)); }";
    };
    pipeline.add({scratch.write("dark.surface.glsl", scaling("albedo *="))});
    pipeline.add({scratch.write("2 glow.surface.glsl", scaling("emission.g = base_exposure *"))});
    pipeline.set("2 glow.roughness", "0.25");
    EXPECT_THAT(floats(roof_over_floor(), pipeline, size).at(56, 32),
                IsNear(vec3(sunlit / 2) + vec3(0, 0.25f, 0), 0.01));
}

TEST_P(MeshShaders, AnUnlitMaterialShowsTheAlbedoThatAHookLeaves) {
    const Scratch scratch;
    pipeline.add(
        {scratch.write("a.surface.glsl", "void on_surface(inout Surface s, Fragment f) { s.albedo.g = 0.5; }")});
    Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {1, 0, 0, 1}});
    scene.environment = vec3(2);
    EXPECT_THAT(center_of(floats(scene, pipeline, size)), IsNear(vec3(1, 0.5f, 0), 0.005));
}

TEST_P(MeshShaders, MovedVerticesCastTheirShadowAndAreNotCulled) {
    const Scratch scratch;
    Scene scene = roof_over_floor();
    EXPECT_NEAR(red_at(floats(scene, pipeline, size), 0.35), sunlit, 0.01);
    scene.objects[1].world_from_object[3].z = 5; // out of the picture
    pipeline.add({scratch.write("lift.surface.glsl", R"(
float only_for_fragments() { return dFdx(gl_FragCoord.x); }
void on_vertex(inout Vertex vertex) { if (scene_position(vertex.position).y > 0.1) vertex.position += vec3(0.0, 0.25, -5.0); }
void on_radiance(inout vec3 radiance, Surface surface) { radiance *= only_for_fragments(); })")});
    const FloatImage lifted = floats(scene, pipeline, size);
    EXPECT_NEAR(red_at(lifted, -0.5), 1, 0.01);
    EXPECT_NEAR(red_at(lifted, 0.35), 0, 0.01);
    EXPECT_NEAR(red_at(lifted, 0.65), sunlit, 0.01);
}

TEST_P(MeshShaders, WhatASurfaceDiscardsNeitherHidesNorShadows) {
    const Scratch scratch;
    pipeline.add({scratch.write("holes.surface.glsl",
                                "void on_surface(inout Surface s, Fragment f) { if (s.albedo.r > 0.9) discard; }")});
    const FloatImage image = floats(roof_over_floor(), pipeline, size);
    for (const double x : {-0.5, 0.12})
        EXPECT_NEAR(red_at(image, x), sunlit, 0.01) << x;
}

TEST_P(MeshShaders, AMaterialsOwnStagesPlaceColourAndCutItsObjectsAlone) {
    const Scratch scratch;
    Scene scene = roof_over_floor();
    scene.shader_sets = {{scratch.write("own.vert", R"(#include "object.glsl"
uniform float lift = 0.25; //@ 0..1
out float across;
void main() {
    across = in_position.x;
    gl_Position = clip_from_world * (world_from_object() * vec4(in_position, 1.0) + vec4(0.0, lift, 0.0, 0.0));
})"),
                          scratch.write("own.frag", R"(uniform float base_exposure;
in float across;
out vec4 color;
void main() {
    if (across < 0.0) discard;
    color = vec4(vec3(3.0 * base_exposure), 1.0);
})")}};
    scene.materials[1].shaders = 0;
    EXPECT_THAT(error_of([&] { floats(scene, pipeline, size); }), HasSubstr("add_shaders"));
    pipeline.add_shaders(scene.shader_sets);

    // The roof is now from -0.5 to 0 at a height of 0.5, so its shadow is from 0 to 0.5.
    const FloatImage image = floats(scene, pipeline, size);
    for (const auto& [x, expected] : {std::pair(-0.75, sunlit), {-0.25, 3.f}, {0.4, 0.f}, {0.6, sunlit}})
        EXPECT_NEAR(red_at(image, x), expected, 0.01) << x;
    EXPECT_THAT(floats(scene, pipeline, size, "normal").at(24, 32), IsNear(vec3(0, 1, 0), 0.01));
    pipeline.set("own.lift", "0");
    EXPECT_NEAR(red_at(floats(scene, pipeline, size), 0.4), sunlit, 0.01);
    pipeline.disable("own");
    EXPECT_NEAR(red_at(floats(scene, pipeline, size), -0.75), 1, 0.01);
}

TEST_P(MeshShaders, AFragmentShaderAloneCanUseLaminasSurfaceAndLight) {
    const Scratch scratch;
    Scene scene = roof_over_floor();
    scene.shader_sets = {
        {scratch.write("half.frag", "#include \"lighting.glsl\"\n#include \"mesh.glsl\"\nout vec4 color;\n"
                                    "void main() { color = vec4(0.5 * radiance_of(mesh_surface()), 1.0); }")}};
    scene.materials[0].shaders = 0;
    pipeline.add_shaders(scene.shader_sets);
    const FloatImage image = floats(scene, pipeline, size);
    for (const auto& [x, expected] : {std::pair(-0.5, 1.f), {0.12, 0.f}, {0.6, sunlit / 2}})
        EXPECT_NEAR(red_at(image, x), expected, 0.01) << x;
}

using OwnShadersExample = WithContext;

TEST_F(OwnShadersExample, EachStageShowsAndBothPipelinesAgree) {
    Options options{.input = LAMINA_SOURCE "/examples/own-shaders/scene.toml", .settings = {"shadows.size=512"}};
    const StagedScene staged = stage_input(options);
    const auto drawn = [&](const std::string& name) {
        return picture(staged.scene, make_pipeline(name, staged, options));
    };
    const Image deferred = drawn("deferred");
    EXPECT_GT(psnr(drawn("forward"), deferred), 45);
    EXPECT_GT(psnr(drawn("visibility"), deferred), 45);
    for (const char* pass : {"gooch", "burst", "ripple"}) {
        options.switches = {{pass, false}};
        EXPECT_LT(psnr(drawn("deferred"), deferred), 40) << pass;
    }
}

} // namespace
} // namespace lamina::test
