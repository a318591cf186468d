#include <lamina/base/log.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/measure/benchmark.hpp>
#include <lamina/measure/frame_time.hpp>
#include <lamina/measure/statistics.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr int warm_up_frames = 2;
constexpr int most_profiled_frames = 10;

struct Contestant {
    Pipeline pipeline;
    Renderer renderer;
    std::vector<double> frame_ms;
    std::map<std::string, std::vector<double>> pass_ms;
};

// Passes of the other stages are the architecture: they change the time, and not the picture.
bool is_feature(const Pipeline::Slot& slot) {
    return slot.stage != Stage::culling && slot.stage != Stage::geometry && slot.stage != Stage::lighting;
}

void switch_off_uneven_features(std::vector<Contestant>& contestants, const Shot& shot,
                                std::vector<std::string>& noted) {
    std::map<std::string, size_t> running;
    for (Contestant& contestant : contestants) {
        contestant.renderer.draw(contestant.pipeline, shot);
        for (const Pipeline::Slot& slot : contestant.pipeline.slots)
            if (is_feature(slot) && contestant.renderer.why_idle(slot.name).empty()) ++running[slot.name];
    }
    for (const auto& [pass, count] : running) {
        if (count == contestants.size()) continue;
        for (Contestant& contestant : contestants)
            contestant.pipeline.disable(pass);
        if (std::ranges::count(noted, pass) == 0) noted.push_back(pass);
    }
}

// Turns the camera and the suns by up to a degree, and moves the camera and the lamps by up to 1/400 of the scene.
Shot sway(Shot shot, std::vector<Light> lights, int frame, GpuScene& scene) {
    const double amount = std::sin(0.1 * frame);
    const double shift = amount * scene.bounds().diagonal() / 400;
    const auto turn = [&](dvec3 vector) { return turned(vector, glm::radians(amount), {0.1, 1, 0.1}); };
    for (double phase = 0; Light & light : lights) {
        light.direction = turn(light.direction);
        light.position += shift * dvec3(std::cos(phase), 0, std::sin(phase));
        ++phase;
    }
    scene.set_lights(std::move(lights));
    const dvec3 ahead = turn(shot.camera.target - shot.camera.eye);
    shot.camera.eye.x += shift;
    shot.number = frame;
    shot.camera.target = shot.camera.eye + ahead;
    shot.time += frame / 60.0;
    return shot;
}

void time_passes(Contestant& contestant, Shot shot) {
    shot.timed = true;
    contestant.renderer.draw(contestant.pipeline, shot);
    gl::finish();
    for (const auto& [pass, ms] : contestant.renderer.pass_times())
        contestant.pass_ms[pass].push_back(ms);
}

void race(std::vector<Contestant>& contestants, const Shot& at_rest, const std::vector<Light>& lights, int frames) {
    const int profile_every = (frames + most_profiled_frames - 1) / most_profiled_frames;
    const std::string title =
        fmt::format("{}x{}, {} lights: frame", at_rest.size.x, at_rest.size.y, lamp_count(lights));
    for (int frame = -warm_up_frames; frame < frames; ++frame) {
        log::progress(title, static_cast<size_t>(std::max(frame, 0)), static_cast<size_t>(frames));
        const Shot shot = sway(at_rest, lights, frame + warm_up_frames + 1, contestants.front().renderer.scene());
        for (Contestant& contestant : contestants) {
            if (frame == 0) contestant.frame_ms.clear();
            contestant.frame_ms.push_back(frame_ms(contestant.renderer, contestant.pipeline, shot));
        }
        if (frame < 0 || frame % profile_every != 0) continue;
        for (Contestant& contestant : contestants)
            time_passes(contestant, shot);
    }
    log::progress(title, 0, 0);
}

std::vector<std::pair<std::string, double>> pass_medians(const Contestant& contestant) {
    std::vector<std::pair<std::string, double>> medians;
    const auto add = [&](const std::string& pass) {
        if (contestant.pass_ms.contains(pass)) medians.emplace_back(pass, median(contestant.pass_ms.at(pass)));
    };
    add(own_pass);
    for (const Pipeline::Slot& slot : contestant.pipeline.slots)
        add(slot.name);
    return medians;
}

void run_cell(const std::shared_ptr<GpuScene>& scene, const Benchmark& benchmark, ivec2 size, size_t added,
              BenchmarkResult& result) {
    const std::vector<Light> own_lights = scene->scene().lights;
    const std::vector<Light> lights = with_scattered_lamps(scene->scene(), scene->bounds(), added);
    scene->set_lights(lights);
    Shot shot = benchmark.shot;
    shot.size = size;

    std::vector<Contestant> contestants;
    for (const std::string& name : benchmark.pipelines) {
        contestants.push_back({benchmark.make_pipeline(name), Renderer(scene), {}, {}});
        contestants.back().renderer.use_clock(result.clock);
    }
    switch_off_uneven_features(contestants, shot, result.switched_off);
    std::vector<Image> pictures;
    pictures.reserve(contestants.size());
    for (Contestant& contestant : contestants)
        pictures.push_back(read_image(contestant.renderer.draw(contestant.pipeline, shot)));

    shot.checked = false;
    race(contestants, shot, lights, benchmark.frames);
    scene->set_lights(own_lights);
    for (size_t i = 0; const Contestant& contestant : contestants)
        result.runs.push_back({contestant.pipeline.name, size, added, lamp_count(lights), contestant.frame_ms,
                               pass_medians(contestant), psnr(pictures[i++], pictures.front())});
}

} // namespace

BenchmarkResult run_benchmark(const std::shared_ptr<GpuScene>& scene, const Benchmark& benchmark) {
    if (benchmark.pipelines.empty() || benchmark.frames < 1) throw Error("a benchmark needs a pipeline and a frame");
    BenchmarkResult result{.driver = gl::driver().description(), .clock = choose_clock()};
    for (const ivec2 size : benchmark.sizes)
        for (const size_t added : benchmark.added_lamps)
            run_cell(scene, benchmark, size, added, result);
    return result;
}

} // namespace lamina
