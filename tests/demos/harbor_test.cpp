#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/app/scene_subject.hpp>
#include <lamina/graph/plan_text.hpp>

namespace lamina::test {
namespace {

constexpr ivec2 size(1280, 720);

struct Harbor : WithContext {
    SceneSubject harbor{prepare_scene({.input = "harbor"})};

    Image drawn(ivec2 pixels = size, double time = 0) {
        return read_image(harbor.renderer.draw(harbor.pipeline, {harbor.shot.camera, pixels, time}));
    }
};

// Of the pixels in a part of the picture, given as shares of its size.
double share_changed(const Image& a, const Image& b, dvec2 from = dvec2(0), dvec2 to = dvec2(1)) {
    const ivec2 low(from * dvec2(a.size));
    const ivec2 high(to * dvec2(a.size));
    double changed = 0;
    for (int y = low.y; y < high.y; ++y)
        for (int x = low.x; x < high.x; ++x)
            changed += largest(abs(ivec3(a.at(x, y)) - ivec3(b.at(x, y)))) >= 4 ? 1 : 0;
    return changed / static_cast<double>(area(high - low));
}

TEST_F(Harbor, TheDefaultViewShowsEveryStageAndMoves) {
    const Image usual = drawn(size / 2);
    for (const char* pass : {"probe", "shadows", "planar_reflection", "ssao", "subsurface", "water", "atmosphere",
                             "clouds", "transparency", "bloom", "tonemap", "lens", "minimap"}) {
        harbor.pipeline.disable(pass);
        EXPECT_GE(share_changed(usual, drawn(size / 2)), 0.001) << pass;
        harbor.pipeline.enable(pass);
    }
    const Image later = drawn(size / 2, 1);
    EXPECT_GT(share_changed(usual, later, {0, 0}, {0.5, 0.25}), 0.1);     // clouds
    EXPECT_GT(share_changed(usual, later, {0.1, 0.55}, {0.4, 0.7}), 0.1); // water
}

TEST_F(Harbor, LodHalvesTheTrianglesAndKeepsThePicture) {
    const auto finished = [&] { return read_image(harbor.draw_finished(size, 0, false)); };
    const Image with = finished();
    const uint64_t fewer = triangles_drawn(harbor.renderer, harbor.pipeline, harbor.shot.camera, size);
    harbor.pipeline.disable("lod");
    EXPECT_GE(psnr(with, finished()), 30);
    EXPECT_GE(triangles_drawn(harbor.renderer, harbor.pipeline, harbor.shot.camera, size), 2 * fewer);
}

TEST_F(Harbor, SharedTexturesSaveThreeTenthsOfTheMemory) {
    drawn();
    const PlanMemory memory = memory_of(harbor.renderer.plan());
    EXPECT_LE(memory.textures * 10, memory.unshared * 7);
}

TEST_F(Harbor, EveryCameraDrawsWithoutNanByDayAndByNightAndTheFlightLoops) {
    EXPECT_GE(lamp_count(harbor.renderer.scene().scene().lights), 300);
    harbor.shot.checked = true;
    for (const char* hour : {"12", "22"}) {
        harbor.pipeline.set("atmosphere.hour", hour);
        for (const std::string& camera : camera_names(harbor.renderer.scene().scene())) {
            harbor.use_camera(camera);
            EXPECT_GT(mean_of(read_image(harbor.draw(size / 8, 0, {}))).g, 0.05) << camera << " at " << hour;
        }
    }
    const auto eye_at = [&](double time) {
        harbor.draw(size / 8, time, {});
        return harbor.shot.camera.eye;
    };
    EXPECT_GT(distance(eye_at(0), eye_at(30)), 50);
    EXPECT_LT(distance(eye_at(0.01), eye_at(59.99)), 0.2);
}

TEST(HarborStudy, TellsTheFifteenStagesInOrder) {
    const Scratch scratch;
    ASSERT_EQ(run_lamina(scratch, "study harbor --size 160x90 -o page.html").status, 0);
    const std::string page = read_file(scratch / "page.html");
    size_t place = 0;
    for (const char* pass :
         {"probe", "paraboloid", "lod", "gbuffer", "shadows", "planar_reflection", "ssao", "deferred", "subsurface",
          "water", "atmosphere", "transparency", "tonemap", "lens", "minimap"}) {
        place = page.find(fmt::format("<h2>{}</h2>", pass), place);
        ASSERT_NE(place, std::string::npos) << pass;
    }
}

} // namespace
} // namespace lamina::test
