#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/graph/plan_text.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/measure/benchmark.hpp>
#include <lamina/measure/findings.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Purpose = Schedule::Purpose;

constexpr int thumbnail_width = 640;
constexpr int thumbnail_quality = 80;
constexpr int rounds_per_sway = 63;

// Gives a scene other lights for as long as it lasts.
class Relit {
public:
    Relit(GpuScene& scene, std::vector<Light> lights) : scene_(scene), own_(scene.scene().lights) {
        scene.set_lights(std::move(lights));
    }
    Relit(const Relit&) = delete;
    Relit& operator=(const Relit&) = delete;
    ~Relit() { scene_.set_lights(std::move(own_)); }

private:
    GpuScene& scene_;
    std::vector<Light> own_;
};

// Passes of the other stages are the architecture: they change the time, and not the picture.
bool is_feature(const Pipeline::Slot& slot) {
    if (dynamic_cast<const Preparing*>(slot.pass.get()) != nullptr) return true; // it has changed the scene itself
    return slot.stage != Stage::culling && slot.stage != Stage::geometry && slot.stage != Stage::lighting;
}

Parameter* samples_of(const Pipeline& pipeline) {
    for (const Pipeline::Slot& slot : pipeline.slots)
        for (Parameter* parameter : slot.pass->parameters())
            if (slot.enabled && slot.stage == Stage::lighting && parameter->name == "samples") return parameter;
    return nullptr;
}

// All suns, and the first `lamps` of the others.
std::vector<Light> thinned(const std::vector<Light>& lights, size_t lamps) {
    std::vector<Light> kept;
    for (size_t seen = 0; const Light& light : lights)
        if (light.kind == LightKind::directional || seen++ < lamps) kept.push_back(light);
    return kept;
}

// Turns the camera and the suns by up to a degree, and moves the camera and the lamps by up to 1/400 of the scene.
// It goes round and round, so a long run sees what a short one does.
void sway(Shot& shot, std::vector<Light>& lights, int round, const Bounds& bounds) {
    const int phase_of_round = round % rounds_per_sway;
    const double amount = std::sin(0.1 * phase_of_round);
    const double shift = amount * bounds.diagonal() / 400;
    const auto turn = [&](dvec3 vector) { return turned(vector, glm::radians(amount), {0.1, 1, 0.1}); };
    for (double phase = 0; Light & light : lights) {
        light.direction = turn(light.direction);
        light.position += shift * dvec3(std::cos(phase), 0, std::sin(phase));
        ++phase;
    }
    const dvec3 ahead = turn(shot.camera.target - shot.camera.eye);
    shot.camera.eye.x += shift;
    shot.camera.target = shot.camera.eye + ahead;
    shot.number = round;
    shot.time += phase_of_round / 60.0;
}

std::vector<PassTime> pass_medians(const Pipeline& pipeline,
                                   const std::map<std::string, std::vector<StepCost>>& costs) {
    std::vector<PassTime> medians;
    const auto add = [&](const std::string& pass) {
        if (!costs.contains(pass)) return;
        const auto median_of = [&](auto part) {
            std::vector<double> times(costs.at(pass).size());
            std::ranges::transform(costs.at(pass), times.begin(), part);
            return median(times);
        };
        medians.push_back({pass, median_of(&StepCost::ms), median_of(&StepCost::cpu_ms), median_of(&StepCost::gpu_ms)});
    };
    add(own_pass);
    for (const Pipeline::Slot& slot : pipeline.slots)
        add(slot.name);
    return medians;
}

// Each pixel is the mean of a square of them, or for a heat map the peak, so that a single wrong one still shows.
std::string thumbnail(const Image& image, bool peaks) {
    const int side = (std::max(image.size.x, image.size.y) - 1) / thumbnail_width + 1;
    Image small{(image.size - 1) / side + 1};
    for (int y = 0; y < image.size.y; y += side) {
        for (int x = 0; x < image.size.x; x += side) {
            ivec4 sum(0);
            ivec4 peak(0);
            for (int i = 0; i < side * side; ++i) {
                const ivec2 at = min(ivec2(x + i % side, y + i / side), image.size - 1);
                sum += ivec4(image.at(at.x, at.y));
                peak = max(peak, ivec4(image.at(at.x, at.y)));
            }
            small.pixels.emplace_back(peaks ? peak : sum / (side * side));
        }
    }
    return encode_jpeg(small, thumbnail_quality);
}

// What was far too slow with fewer lights of the same radius need not be tried.
const BenchmarkRun* hopeless_run(const BenchmarkResult& result, const Conditions& at, const std::string& pipeline) {
    for (const BenchmarkCell& cell : result.cells) {
        const BenchmarkRun* run = cell.find(pipeline);
        if (run == nullptr || run->skip != Skip::over_budget || cell.at.lights >= at.lights || at.radius == 0) continue;
        if (cell.at.with(Axis::lights, at) == at &&
            (cell.reference() == nullptr || is_clearly_faster(*cell.reference(), *run)))
            return run;
    }
    return nullptr;
}

} // namespace

Benchmark::Benchmark(std::vector<BenchmarkScene> scenes, std::vector<BenchmarkCell> cells, Effort effort,
                     bool keeps_pictures)
    : scenes_(std::move(scenes)), planned_(std::move(cells)), effort_(effort),
      keeps_pictures_(keeps_pictures), result_{.driver = gl::driver().description(),
                                               .profile = std::string(name_of(gl::driver().profile))} {
    if (effort.frames.value_or(1) < 1) throw Error("a benchmark needs a frame");
    for (const BenchmarkCell& cell : planned_) {
        if (cell.runs.empty() || std::ranges::count(scenes_, cell.at.scene, &BenchmarkScene::name) != 1)
            throw Error("each cell of a benchmark needs a pipeline and a scene");
        pending_.push_back(pending_.size());
    }
}

void Benchmark::step() {
    if (contestants_.empty() || !is_staged_for(current_conditions())) return stage();
    for (auto& [name, contestant] : contestants_)
        if (!contestant.features) return find_features(contestant);
    if (!race_) return start_race();
    race_->schedule.is_done() ? finish_race() : take_turn();
}

const BenchmarkScene& Benchmark::scene() const {
    return *std::ranges::find(scenes_, current_conditions().scene, &BenchmarkScene::name);
}

bool Benchmark::is_staged_for(const Conditions& at) const {
    return at.scene == staged_for_.scene && at.overdraw == staged_for_.overdraw;
}

void Benchmark::stage() {
    contestants_.clear(); // frees the last scene first
    staged_for_ = current_conditions();
    Renderer first = scene().make_renderer(staged_for_.overdraw);
    if (!timer_) timer_.emplace(first.clock());
    first.use_clock(timer_->clock());
    result_.clock = name_of(timer_->clock());
    for (const BenchmarkCell& cell : planned_) {
        for (const BenchmarkRun& run : cell.runs) {
            if (!is_staged_for(cell.at) || contestants_.contains(run.pipeline)) continue;
            contestants_.emplace(run.pipeline, Contestant{scene().make_pipeline(run.pipeline), first.sibling()});
        }
    }
}

void Benchmark::find_features(Contestant& contestant) {
    GpuScene& drawn = contestant.renderer.scene();
    const size_t added = std::ranges::max(planned_, {}, [](const auto& cell) { return cell.at.lights; }).at.lights;
    const Relit relit(drawn, with_scattered_lamps(drawn.scene(), scene().bounds, std::min<size_t>(added, 2)));
    Shot shot = scene().shot;
    shot.size = trial_size;
    contestant.renderer.draw(contestant.pipeline, shot);
    contestant.features.emplace();
    for (const Pipeline::Slot& slot : contestant.pipeline.slots)
        if (is_feature(slot) && contestant.renderer.why_idle(slot.name).empty()) contestant.features->insert(slot.name);
}

// For all cells alike, so that a sweep's curve has no step where a pipeline joins or leaves.
void Benchmark::switch_off_uneven_features() {
    std::map<std::string, size_t> running;
    for (const auto& [name, contestant] : contestants_)
        for (const std::string& feature : *contestant.features)
            ++running[feature];
    std::vector<std::string>& off = result_.switched_off;
    for (const auto& [pass, count] : running)
        if (count < contestants_.size() && std::ranges::count(off, pass) == 0) off.push_back(pass);
    for (auto& [name, contestant] : contestants_)
        for (Pipeline::Slot& slot : contestant.pipeline.slots)
            if (std::ranges::count(off, slot.name) > 0) slot.enabled = false;
}

void Benchmark::start_race() {
    switch_off_uneven_features();
    BenchmarkCell cell = planned_[current_cell()];
    std::vector<Light> lights = with_scattered_lamps(contestants_.begin()->second.renderer.scene().scene(),
                                                     scene().bounds, cell.at.lights, cell.at.radius);
    cell.all_lamps = lamp_count(lights);
    std::vector<Lane> lanes;
    for (size_t index = 0; index < cell.runs.size(); ++index) {
        BenchmarkRun& run = cell.runs[index];
        Contestant& contestant = contestants_.at(run.pipeline);
        if (cell.at.msaa > 1 && samples_of(contestant.pipeline) == nullptr)
            run.skip = Skip::no_multisampling;
        else if (const BenchmarkRun* earlier = hopeless_run(result_, cell.at, run.pipeline))
            run = *earlier;
        else
            lanes.push_back({index, &contestant});
    }
    Schedule schedule(lanes.size(), cell.all_lamps, cell.at.size, effort_,
                      {frames_per_timing(), timer_->clock() == Clock::gpu_query});
    race_.emplace(Race{std::move(cell), std::move(lights), std::move(lanes), std::move(schedule)});
}

void Benchmark::take_turn() {
    const Schedule::Turn turn = race_->schedule.turn();
    Lane& lane = race_->lanes[turn.contestant];
    // A cell without multisampling leaves the parameter as the user has set it.
    Parameter* samples = race_->cell.at.msaa > 1 ? samples_of(lane.contestant->pipeline) : nullptr;
    const vec4 own_samples =
        samples != nullptr ? std::exchange(samples->raw, vec4(ivec4(race_->cell.at.msaa))) : vec4(0);
    draw_turn(turn, lane);
    if (samples != nullptr) samples->raw = own_samples;
}

void Benchmark::draw_turn(const Schedule::Turn& turn, Lane& lane) {
    BenchmarkRun& run = race_->cell.runs[lane.run];
    Renderer& renderer = lane.contestant->renderer;

    // What the frames show is worked out before any is timed.
    std::vector<Shot> shots(turn.purpose == Purpose::timed ? static_cast<size_t>(frames_per_timing()) : 1,
                            scene().shot);
    std::vector<std::vector<Light>> lights(shots.size(), thinned(race_->lights, turn.lamps));
    for (size_t frame = 0; frame < shots.size(); ++frame) {
        Shot& shot = shots[frame];
        shot.size = race_->cell.at.size;
        shot.checked &= turn.purpose == Purpose::picture;
        shot.timed = turn.purpose == Purpose::profiled;
        const int moment = turn.round * frames_per_timing() + static_cast<int>(frame) + 1;
        if (turn.purpose != Purpose::picture) sway(shot, lights[frame], moment, scene().bounds);
    }
    const Relit relit(renderer.scene(), {});
    const gl::Texture* picture = nullptr;
    const auto draw = [&](size_t frame) {
        renderer.scene().set_lights(std::move(lights[frame]));
        picture = &renderer.draw(lane.contestant->pipeline, shots[frame]);
    };

    gl::finish();
    const Stopwatch stopwatch;
    if (turn.purpose == Purpose::timed) {
        const FrameTime time = time_in_flight([&](int frame) { draw(static_cast<size_t>(frame)); });
        run.frame_ms.push_back(time.frame_ms);
        run.cpu_ms.push_back(time.cpu_ms);
    } else if (turn.purpose == Purpose::profiled) {
        if (const auto gpu_ms = timer_->time([&] { draw(0); }, run.cpu_ms.back()).gpu_ms) run.gpu_ms.push_back(*gpu_ms);
        for (const auto& [pass, cost] : renderer.pass_costs())
            lane.pass_costs[pass].push_back(cost);
    } else {
        draw(0);
        gl::finish();
    }
    race_->schedule.took(stopwatch.milliseconds());
    if (turn.purpose == Purpose::picture) lane.picture = read_image(*picture);
}

void Benchmark::finish_race() {
    const Image* reference = nullptr;
    for (size_t index = 0; const Lane& lane : race_->lanes) {
        BenchmarkRun& run = race_->cell.runs[lane.run];
        if (const std::optional<double> ms = race_->schedule.too_slow(index++)) {
            run.skip = Skip::over_budget;
            run.expected_ms = *ms;
            continue;
        }
        run.passes_ms = pass_medians(lane.contestant->pipeline, lane.pass_costs);
        run.limited_by = gl::driver().software ? Processor::cpu : slower_processor(run);
        run.target_bytes = memory_of(lane.contestant->renderer.plan()).textures;
        if (keeps_pictures_) run.picture = thumbnail(lane.picture, false);
        if (reference == nullptr) {
            reference = &lane.picture;
            continue;
        }
        run.psnr_db = psnr(lane.picture, *reference);
        if (keeps_pictures_) run.heat_map = thumbnail(difference_of(*reference, lane.picture).heat_map, true);
    }
    result_.cells.resize(std::max(result_.cells.size(), current_cell() + 1));
    result_.cells[current_cell()] = std::move(race_->cell);
    race_.reset();
    pending_.pop_front();
}

} // namespace lamina
