// Prints the table of docs/performance.md: what each pass costs in the demo that shows it, at 720p and 1080p.
#include <lamina/app/setup.hpp>
#include <lamina/lamina.hpp>
#include <lamina/measure/frame_time.hpp>

namespace {

using namespace lamina;

constexpr int warm_up_frames = 1;
constexpr int frames = 5;

struct Row {
    std::string pass;
    std::string demo;
    std::string pipeline = "deferred";
};

const std::vector<Row> rows{{"environment", "reflection"},
                            {"normal_mapping", "bump-mapping"},
                            {"displacement", "displacement"},
                            {"billboards", "billboards"},
                            {"reflection", "reflection"},
                            {"blinn", "phong"},
                            {"lightmap", "lightmap"},
                            {"culling", "shadows"},
                            {"light_culling", "many-lights"},
                            {"shadows", "shadows"},
                            {"depth_prepass", "many-lights", "forward"},
                            {"gbuffer", "many-lights"},
                            {"triangle_ids", "many-lights", "visibility"},
                            {"ssao", "ssao"},
                            {"forward", "many-lights", "forward"},
                            {"deferred", "many-lights"},
                            {"light_volumes", "many-lights", "deferred-volumes"},
                            {"visibility", "many-lights", "visibility"},
                            {"skybox", "reflection"},
                            {"transparency", "billboards"},
                            {"bulbs", "many-lights"},
                            {"bloom", "reflection"},
                            {"exposure", "reflection"},
                            {"tonemap", "reflection"},
                            {"fxaa", "reflection"}};

// A pass that works inside other passes' shaders costs the frame with it less the frame without, drawn in turns.
std::string measure(const Row& row) {
    const Options options{.input = row.demo};
    StagedScene staged = stage_input(options);
    Pipeline with = make_pipeline(row.pipeline, staged, options);
    Pipeline without = make_pipeline(row.pipeline, staged, options);
    with.enable(row.pass);
    without.disable(row.pass);
    with.prepare(staged.scene);
    const bool by_difference =
        pass_type(row.pass).stage == Stage::surfaces || pass_type(row.pass).stage == Stage::shadows;
    Shot shot{.camera = choose_camera(staged.scene, options), .timed = !by_difference};
    const auto scene = std::make_shared<GpuScene>(std::move(staged.scene));
    Renderer first(scene);
    Renderer second(scene);

    FrameTimer timer(first.clock());
    FrameTime last;
    const auto cost_of = [&](Renderer& renderer, const Pipeline& pipeline) {
        last = timer.time([&] { renderer.draw(pipeline, shot); }, last.cpu_ms);
        return last.cost_ms();
    };

    std::string cells;
    for (const ivec2 size : {ivec2(1280, 720), ivec2(1920, 1080)}) {
        shot.size = size;
        std::vector<double> costs;
        for (int frame = -warm_up_frames; frame < frames; ++frame) {
            const double ms = cost_of(first, with);
            const double cost = by_difference ? ms - cost_of(second, without) : first.pass_costs().at(row.pass).ms();
            if (frame >= 0) costs.push_back(cost);
        }
        cells += fmt::format(" {:.1f} |", median(costs));
    }
    return fmt::format("| `{}` | `{}` | {} |{}", row.pass, row.demo, by_difference ? "difference" : "steps", cells);
}

} // namespace

int main() try {
    const HeadlessContext context;
    fmt::print("| pass | demo | by | 1280×720 | 1920×1080 |\n|---|---|---|---|---|\n");
    for (const Row& row : rows)
        fmt::print("{}\n", measure(row));
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
