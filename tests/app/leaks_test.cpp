#include "support/rendering.hpp"

#include <lamina/app/workbench/workbench.hpp>
#include <lamina/base/random.hpp>

#include <EGL/egl.h>
#include <malloc.h>

namespace lamina::test {
namespace {

using Leaks = WithContext;

// Asks the driver about every name that it can have given out.
std::map<std::string, int> live_objects() {
    std::map<std::string, int> counts;
    for (const std::string kind :
         {"Buffer", "Framebuffer", "Program", "Query", "Sampler", "Shader", "Texture", "VertexArray"}) {
        const auto exists = reinterpret_cast<unsigned char (*)(unsigned)>(eglGetProcAddress(("glIs" + kind).c_str()));
        for (unsigned name = 1; name < 1'000'000; ++name)
            counts[kind] += exists(name);
    }
    return counts;
}

double heap_megabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

const std::string scene_text = R"(
objects = [{ shape = 'torus', material = { metallic = 1, roughness = 0.1 } },
           { shape = 'sphere', position = [2, 0, 0], material = { subsurface = 0.05 } }]
[water]
[atmosphere]
fog = 0.01
[clouds]
)";

const std::vector<std::string> toggled{"lod",        "culling", "probe",  "paraboloid", "planar_reflection",
                                       "subsurface", "clouds",  "ssao",   "bloom",      "exposure",
                                       "taa",        "lens",    "minimap"};

// Two rounds of the same 1,000 frames, in one window. The first fills every cache, and the second may add nothing.
TEST_F(Leaks, TwoThousandFramesOfTogglesResizesAndReloadsLeaveNothingBehind) {
    const Scratch scratch;
    const Options options{.input = scratch.write("scene.toml", scene_text),
                          .quality = "high",
                          .settings = {"shadows.size=64", "probe.size=8", "water.tessellation=2"},
                          .scale = 1};
    const std::map<std::string, int> at_first = live_objects();
    FileWatch watch;
    Loader loader;
    loader.start({options});
    std::optional<Workbench> bench(std::in_place, options, loader, watch);
    bench->keeps_drawing = true;
    const auto draw = [&](ivec2 size) {
        while (!bench->update({}, size) || loader.is_busy())
            ASSERT_EQ(bench->error(), "");
    };
    const auto play = [&] {
        Random random(3);
        ivec2 size(24);
        draw(size);
        std::string off; // one at a time, since each further set of passes has its shaders to build
        for (int frame = 0; frame < 1000; ++frame) {
            Pipeline& pipeline = bench->scene()->pipeline;
            const float dice = frame % 500 == 250 ? 1 : random.between(0, 0.99f);
            if (dice < 0.04f) {
                if (!off.empty()) pipeline.enable(off);
                off = toggled[static_cast<size_t>(dice * 1e6f) % toggled.size()];
                pipeline.disable(off);
            } else if (dice < 0.06f) {
                size = vec2(random.between(1, 48), random.between(1, 48));
            } else if (dice < 0.07f) {
                bench->scene()->rebuild(bench->options());
            } else if (dice == 1) {
                const int drawn = bench->frames_drawn();
                const Subject* before = bench->subject();
                scratch.write("scene.toml", fmt::format("{}cover = 0.{}", scene_text, frame));
                while (bench->subject() == before || bench->frames_drawn() == drawn)
                    draw(size);
            }
            draw(size);
        }
        if (!off.empty()) bench->scene()->pipeline.enable(off);
    };
    play();
    const std::map<std::string, int> objects = live_objects();
    const double megabytes = heap_megabytes();
    play();
    EXPECT_EQ(live_objects(), objects);
    EXPECT_LT(heap_megabytes() - megabytes, 1);
    bench.reset();
    EXPECT_EQ(live_objects(), at_first);
}

} // namespace
} // namespace lamina::test
