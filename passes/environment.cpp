// Lights the scene by its panorama, turned once into three cubemaps: a sharp one, the irradiance around each normal,
// and mips blurred by GGX lobes of growing roughness (Karis, "Real Shading in Unreal Engine 4", 2013).
#include <lamina/gl/draw.hpp>
#include <lamina/graph/pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr int irradiance_size = 24;

constexpr std::array specular_samples{1, 32, 96, 256, 1024}; // by level: the small ones can afford many
constexpr int specular_levels = specular_samples.size();

gl::TextureShape cube(int size, int levels = 1) {
    return {Format::RGBA16F, ivec2(size), gl::TextureKind::cube, 6, levels};
}

struct Environment : Pass {
    static void make_cubemap(Graph& graph, const Panorama& panorama) {
        const auto upload = [&panorama](StepContext& context) {
            std::vector<vec4> pixels = panorama.image.pixels;
            for (const float scale = 1 / panorama.unit(); vec4 & pixel : pixels)
                pixel *= scale;
            context.texture("panorama").upload(pixels);
        };
        graph.custom(upload)
            .writes("panorama", Format::RGBA16F, Size::of(panorama.image.size))
            .set("serial", panorama.serial)
            .kept()
            .label("panorama");

        const int size = std::clamp(static_cast<int>(std::bit_ceil(unsigned(panorama.image.size.x / 4))), 32, 2048);
        const auto resample = [size](StepContext& context) {
            gl::dispatch(context.program(), {size, size, 6});
            gl::memory_barrier();
            context.texture("environment_map").generate_mips();
        };
        graph.custom(resample, {"environment_cube.comp"})
            .reads("panorama")
            .writes("environment_map", cube(size, gl::mip_count(ivec2(size))))
            .kept();
    }

    void record(Graph& graph) override {
        if (!graph.frame.panorama) return;
        make_cubemap(graph, *graph.frame.panorama);
        const int specular_size = std::clamp(graph.shape_of("environment_map").value_or(cube(0)).size.x, 128, 256);
        graph.compute("environment_diffuse.comp", {irradiance_size, irradiance_size, 6})
            .reads("environment_map")
            .writes("environment_diffuse", cube(irradiance_size))
            .kept();
        for (int level = 0; level < specular_levels; ++level) {
            graph.compute("environment_specular.comp", {specular_size >> level, specular_size >> level, 6})
                .reads("environment_map")
                .writes("environment_specular", cube(specular_size, specular_levels))
                .slice(0, level)
                .set("roughness", static_cast<float>(level) / specular_levels)
                .set("samples", specular_samples.at(static_cast<size_t>(level)))
                .kept();
        }
        graph.hook(HookPoint::ambient, "environment_light.glsl").reads("environment_diffuse");
    }
};
LAMINA_PASS(Environment, "environment", Stage::surfaces, "Lights the scene by its panorama, and not by its mean");

} // namespace
} // namespace lamina
