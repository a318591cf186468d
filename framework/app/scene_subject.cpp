#include <lamina/app/option_values.hpp>
#include <lamina/app/scene_subject.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/shader_pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

void note_what_has_no_effect(Pipeline& pipeline, const Scene& scene, const Options& options) {
    for (const std::string& setting : options.settings) {
        const std::string pass = split(plain_name(setting), '.').front();
        const auto names_it = [&](const auto& change) { return plain_name(change.first) == pass; };
        if (!pipeline.find(pass)->enabled && std::ranges::none_of(options.switches, names_it))
            log::note("--set {} does nothing while '{}' is not on in the pipeline '{}'", setting, pass, pipeline.name);
    }
    const auto glows = [](const Material& material) {
        return material.shading == Shading::unlit || material.emission != vec3(0) || material.shaders;
    };
    if (options.show.empty() && scene.lights.empty() && scene.mean_environment() == vec3(0) &&
        std::ranges::none_of(scene.materials, glows))
        log::note("nothing lights this scene: try --lights or another --env");
}

Adjustments adjustments_of(const Pipeline& pipeline) {
    Adjustments all;
    for (const Pipeline::Slot& slot : pipeline.slots) {
        all[slot.name] = slot.enabled ? "on" : "off";
        for (const Parameter* parameter : slot.pass->parameters())
            all[slot.name + "." + parameter->name] = parameter->text();
    }
    return all;
}

std::set<std::string> preparing_passes(const Pipeline& pipeline) {
    std::set<std::string> names;
    for (const Pipeline::Slot& slot : pipeline.slots)
        if (dynamic_cast<const Preparing*>(slot.pass.get()) != nullptr) names.insert(slot.name);
    return names;
}

bool same_view(const Camera& a, const Camera& b) {
    return std::tie(a.eye, a.target, a.up, a.fov, a.orthographic_height) ==
           std::tie(b.eye, b.target, b.up, b.fov, b.orthographic_height);
}

// What the pass writes is most likely a misspelling of what the frame has.
std::string advice_for(const std::string& pass, const std::vector<StepLayout>& steps) {
    std::vector<std::string> others;
    for (const StepLayout& step : steps)
        for (const Write& write : step.writes)
            if (step.pass != pass) others.push_back(write.resource);
    const auto last = std::ranges::find(steps.rbegin(), steps.rend(), pass, &StepLayout::pass);
    if (last == steps.rend() || last->writes.empty()) return "";
    const std::string& resource = last->writes.front().resource;
    const std::string nearest = nearest_name(resource, others);
    if (nearest == resource) return "; use --after to put it before a pass that does";
    return nearest.empty() ? fmt::format("; see it with --show {}, or write out_color", resource)
                           : fmt::format("; did you mean out_{}?", nearest);
}

// Before lighting, `color` is only the background. Surfaces are drawn over it, and the sky over the rest.
void point_out_early_color(const std::string& pass, const Plan& plan, const std::vector<StepLayout>& steps) {
    bool writes = false;
    bool reads = false;
    bool sky_follows = false;
    for (const Plan::Running& running : plan.steps) {
        const StepLayout& step = steps[running.step];
        if (std::ranges::count(step.writes, "color", &Write::resource) == 0) continue;
        sky_follows |= writes && std::ranges::count(step.shaders, "common/background.frag") > 0;
        if (step.pass != pass) continue;
        writes = step.writes.size() == 1;
        reads = std::ranges::count(step.reads, "color", &Read::resource) > 0;
    }
    constexpr std::string_view fix = "use --after to put it after the lighting and the sky";
    if (sky_follows)
        log::warn("pass '{}' changes nothing: surfaces and the sky are drawn over its 'color'; {}", pass, fix);
    else if (writes && reads)
        log::note("pass '{}' changes only the background: surfaces are drawn over its 'color'; {}", pass, fix);
}

} // namespace

PreparedScene prepare_scene(const Options& options, Stale stale) {
    if (stale == Stale::refuse)
        check_pipeline(options.pipelines.empty() ? "deferred" : options.pipelines.front(), options);
    PreparedScene prepared{options, stage_input(options)};
    Scene& scene = prepared.staged.scene;
    add_lamps(scene, options);
    prepared.camera = choose_camera(scene, options);
    const std::string& name = options.pipelines.empty() ? prepared.staged.pipeline : options.pipelines.front();
    prepared.pipeline = make_pipeline(name, prepared.staged, options, stale);
    if (stale == Stale::refuse) note_what_has_no_effect(prepared.pipeline, scene, options);
    prepared.pipeline.prepare(scene);
    return prepared;
}

SceneSubject::SceneSubject(PreparedScene prepared)
    : options_(std::move(prepared.options)), staged_(without_assets(prepared.staged)), chosen_(prepared.camera),
      renderer(std::move(prepared.staged.scene)),
      pipeline(std::move(prepared.pipeline)), shot{.camera = chosen_,
                                                   .output = {.resource = options_.show},
                                                   .checked = options_.strict,
                                                   .transparent = options_.transparent} {
    prepared_ = preparing_passes(pipeline);
    take_baseline();
}

bool SceneSubject::is_prepared_for(const Pipeline& other) const {
    return std::ranges::includes(prepared_, preparing_passes(other));
}

Pipeline SceneSubject::pipeline_for(const Options& changed) const {
    return make_pipeline(changed.pipelines.empty() ? staged_.pipeline : changed.pipelines.front(), staged_, changed,
                         Stale::skip);
}

void SceneSubject::take_baseline() {
    Options untouched = options_;
    untouched.switches.clear();
    untouched.settings.clear();
    baseline_ = adjustments_of(pipeline_for(untouched));
}

void SceneSubject::aim(ivec2 size, std::optional<double> time) {
    shot.size = size;
    shot.time = time.value_or(0);
    shot.at_rest = !time;
    // A camera on a moving node follows it, until the user takes over.
    if (!same_view(shot.camera, chosen_)) shot.camera.mount.reset();
    if (!shot.camera.mount) return;
    renderer.scene().pose(time);
    shot.camera = chosen_ = renderer.scene().posed(chosen_);
}

const gl::Texture& SceneSubject::draw(ivec2 size, std::optional<double> time, const Input& /*input*/) {
    aim(size, time);
    ++shot.number;
    const gl::Texture& picture = renderer.draw(pipeline, shot);
    point_out_idle_shaders();
    return picture;
}

const gl::Texture& SceneSubject::draw_finished(ivec2 size, std::optional<double> time, bool follows) {
    aim(size, time);
    const gl::Texture& picture = renderer.draw_finished(pipeline, shot, {options_.samples, 1 / options_.fps, follows});
    point_out_idle_shaders();
    return picture;
}

void SceneSubject::point_out_idle_shaders() {
    if (!std::exchange(is_new_, false) || !shot.output.resource.empty()) return;
    for (const Pipeline::Slot& slot : pipeline.slots) {
        if (!slot.enabled || slot.stage == Stage::surfaces ||
            dynamic_cast<const ShaderPass*>(slot.pass.get()) == nullptr)
            continue;
        if (slot.stage < Stage::lighting) point_out_early_color(slot.name, renderer.plan(), renderer.layouts());
        const std::string why = renderer.why_idle(slot.name);
        if (why.empty()) continue;
        if (shot.output.raw && slot.stage > Stage::after_lighting)
            log::note("an EXR is taken before '{}'; use --after to put it earlier, or --show color", slot.name);
        else if (why.starts_with("nothing reads"))
            log::warn("pass '{}' changes nothing: {}{}", slot.name, why, advice_for(slot.name, renderer.layouts()));
        else
            log::note("pass '{}' does not run: it {}", slot.name, why);
    }
}

Adjustments SceneSubject::adjustments() const {
    return adjustments_of(pipeline);
}

Options SceneSubject::options(ivec2 size, std::optional<double> time) const {
    Options now = options_;
    now.sizes = {size};
    now.time = time;
    // What names a pass of another pipeline stays, for when that comes back.
    const Adjustments standing = adjustments();
    std::erase_if(now.switches, [&](const auto& change) { return standing.contains(plain_name(change.first)); });
    std::erase_if(now.settings, [&](const std::string& setting) {
        return standing.contains(split(plain_name(setting), '.').front());
    });
    for (const Pipeline::Slot& slot : pipeline.slots) {
        const bool listed = baseline_.contains(slot.name);
        if (slot.enabled != (listed && baseline_.at(slot.name) == "on"))
            now.switches.emplace_back(slot.name, slot.enabled);
        for (const Parameter* parameter : slot.pass->parameters()) {
            const std::string key = slot.name + "." + parameter->name;
            const auto before = baseline_.find(key);
            if (before == baseline_.end() ? parameter->raw != parameter->initial : parameter->text() != before->second)
                now.settings.push_back(key + "=" + parameter->text());
        }
    }
    const bool framed =
        renderer.scene().scene().cameras.empty() && !(options_.eye && options_.target); // to suit a size
    if (same_view(shot.camera, chosen_) && (!framed || size == options_.size())) return now;
    now.camera.clear();
    now.eye = shot.camera.eye;
    now.target = shot.camera.target;
    now.fov = shot.camera.fov;
    now.orthographic_height =
        shot.camera.orthographic_height > 0 ? std::optional(shot.camera.orthographic_height) : std::nullopt;
    return now;
}

void SceneSubject::rebuild(const Options& changed) {
    Pipeline next_pipeline = pipeline_for(changed);
    Renderer next = renderer.sibling();
    next.draw(next_pipeline, {.camera = shot.camera,
                              .size = min(shot.size, trial_size),
                              .time = shot.time,
                              .output = shot.output,
                              .at_rest = shot.at_rest});
    pipeline = std::move(next_pipeline);
    renderer = std::move(next);
    std::tie(options_.pipelines, options_.quality, options_.added) =
        std::tie(changed.pipelines, changed.quality, changed.added);
    std::tie(options_.switches, options_.settings) = std::tie(changed.switches, changed.settings);
    is_new_ = true;
    take_baseline();
}

void SceneSubject::use_camera(const std::string& name) {
    options_.camera = name;
    options_.sizes = {shot.size};
    options_.eye = options_.target = std::nullopt;
    options_.fov = options_.orthographic_height = std::nullopt;
    shot.camera = chosen_ = choose_camera(renderer.scene().scene(), options_);
}

} // namespace lamina
