#include <lamina/base/text.hpp>
#include <lamina/graph/graph.hpp>
#include <lamina/graph/shader_files.hpp>

#include <algorithm>

namespace lamina {
namespace {

// A depth-only step makes no surfaces, unless they decide where there are holes.
bool takes(const Step& step, const Step& hook) {
    const HookPoint point = hook.layout.hooks.front().point;
    if (hook.skips_asides && step.view.is_aside) return false;
    if (point == HookPoint::background) return step.is_background;
    if (point >= HookPoint::ambient) return step.is_lit;
    if (step.layout.kind != StepKind::meshes) return false;
    if (point <= HookPoint::vertex || hook.layout.defines.contains("SURFACE_DISCARDS")) return true;
    return std::ranges::any_of(step.layout.writes, [](const Write& write) {
        return !write.shape || info(write.shape->format).encoding != gl::Encoding::depth;
    });
}

void attach(Step& step, const Step& hook) {
    Hook attached = hook.layout.hooks.front();
    for (Read read : hook.layout.reads) {
        if (read.need == Read::Need::required) {
            attached.needs.push_back(read.resource);
            read.need = Read::Need::optional;
        }
        step.layout.reads.push_back(read);
    }
    step.layout.hooks.push_back(attached);
    step.layout.defines.insert(hook.layout.defines.begin(), hook.layout.defines.end());
    for (const gl::Uniforms* values : {&hook.uniforms, &hook.parameters})
        step.parameters.insert(values->begin(), values->end());
}

// The variant of common/lighting.glsl that this scene needs.
void define_lighting(Step& step, const Frame& frame) {
    step.define("SUN_COUNT", count_of(frame.suns)).define("SHADOWED_LAMPS", frame.shadowed_lamps);
    if (frame.features.spots) step.define("SCENE_HAS_SPOTS");
    if (frame.features.pbr) step.define("SCENE_HAS_PBR");
    if (frame.features.phong) step.define("SCENE_HAS_PHONG");
}

} // namespace

Graph::Graph(const Frame& of_frame) : frame(of_frame), views_{frame.camera} {}

Step& Graph::add(StepKind kind, std::vector<std::string> shaders) {
    Step& step = *steps_.insert(place_, Step{.view = frame.camera});
    step.layout = {.pass = author_.name,
                   .label = shaders.empty() ? author_.name : shaders.back(),
                   .kind = kind,
                   .enabled = author_.enabled,
                   .shaders = std::move(shaders)};
    step.state.zero_to_one_depth = true;
    if (author_.parameters == nullptr) return step;
    const std::string prefix = kind == StepKind::hook ? as_identifier(author_.name) + "_" : "";
    for (const Parameter* parameter : author_.parameters->parameters()) {
        step.parameters[prefix + parameter->name] = parameter->uniform(frame.scene_size());
        if (parameter->kind == Parameter::Kind::choice)
            step.define(upper_case(prefix + parameter->name + "_" + parameter->text()));
    }
    return step;
}

Step& Graph::clear(const std::string& resource, Format format, vec4 color) {
    Step& step = add(StepKind::clear, {}).writes(resource, format).label("clear " + resource);
    step.layout.clears = true;
    step.clear_color = color;
    return step;
}

Step& Graph::fullscreen(const std::string& fragment_shader) {
    Step& step = add(StepKind::fullscreen, {"common/fullscreen.vert", fragment_shader});
    step.count = {3, 1, 0};
    return step;
}

Step& Graph::procedural(std::vector<std::string> shaders, gl::Primitive primitive, int vertices, int instances) {
    Step& step = add(StepKind::procedural, std::move(shaders));
    step.layout.clears = true;
    step.state.primitive = primitive;
    step.count = {vertices, instances, 0};
    return step;
}

Step& Graph::meshes(const View& view, const std::string& fragment_shader) {
    Step& step = add(StepKind::meshes, {"common/mesh.vert", fragment_shader}).from_list(view.own("draws"));
    step.view = view;
    step.layout.clears = true;
    step.state.depth_test = gl::DepthTest::greater_or_equal;
    step.state.cull = view.casts_shadows ? gl::Cull::none : gl::Cull::back;
    step.state.depth_clamp = view.casts_shadows;
    if (view.casts_shadows) step.define("VIEW_CASTS_SHADOWS");
    if (view.area != ivec4(0, 0, view.size)) step.state.scissor = view.area;
    return step;
}

Step& Graph::lit_scene(const View& view) {
    Step& step = meshes(view, "common/lit_scene.frag").lit();
    step.clear_color = vec4(frame.environment(), 1);
    return step;
}

void Graph::light_special_surfaces() {
    if (!has_special_surfaces()) return;
    lit_scene(frame.camera)
        .draws(Drawn::special)
        .tests_depth(gl::DepthTest::equal)
        .updates("color")
        .label("special surfaces");
}

Step& Graph::background(const View& view) {
    Step& step = fullscreen("common/background.frag").reads_optional("environment_map");
    step.view = view;
    step.is_background = true;
    if (view.area != ivec4(0, 0, view.size)) step.state.scissor = view.area;
    return step.tests_depth(gl::DepthTest::equal);
}

Step& Graph::mips(const std::string& resource) {
    return custom([resource](StepContext& context) { context.texture(resource).generate_mips(); })
        .updates(resource)
        .label("mips");
}

Step& Graph::compute(const std::string& shader, ivec3 threads) {
    Step& step = add(StepKind::compute, {shader});
    step.count = threads;
    return step;
}

Step& Graph::cpu(std::function<void(StepContext&)> run) {
    Step& step = add(StepKind::cpu, {});
    step.run = std::move(run);
    return step;
}

Step& Graph::custom(std::function<void(StepContext&)> run, std::vector<std::string> shaders) {
    Step& step = add(StepKind::custom, std::move(shaders));
    step.layout.clears = true;
    step.run = std::move(run);
    return step;
}

Step& Graph::hook(HookPoint point, const std::string& file, const std::string& variant) {
    Step& step = add(StepKind::hook, {file});
    step.layout.hooks.push_back({point, file, author_.name, {}, variant});
    return step;
}

void Graph::for_each_view(std::function<void(const View&)> record) {
    add(StepKind::cpu, {}); // holds the place
    postponed_.push_back({author_, std::prev(place_), std::move(record)});
}

bool Graph::any_hook(const std::function<bool(const Step&, const Hook&)>& holds) const {
    return std::ranges::any_of(steps_, [&](const Step& step) {
        return step.layout.kind == StepKind::hook && step.layout.enabled && holds(step, step.layout.hooks.front());
    });
}

bool Graph::changes_geometry() const {
    return hooks_define("SURFACE_DISCARDS") || any_hook([](const Step& step, const Hook& hook) {
               return hook.point == HookPoint::vertex || step.reach > 0;
           });
}

bool Graph::hooks_define(const std::string& macro) const {
    return any_hook([&](const Step& step, const Hook&) { return step.layout.defines.contains(macro); });
}

bool Graph::has_hook(HookPoint point) const {
    return any_hook([&](const Step&, const Hook& hook) { return hook.point == point; });
}

// If no pass that is on writes `depth`, a step that needs it is dropped with that reason.
bool Graph::has_stencil() const {
    const std::optional<gl::TextureShape> depth = shape_of("depth");
    return depth ? depth->format == Format::Depth32FStencil8 : frame.camera.has_stencil;
}

bool Graph::has_users_mesh_hooks() const {
    return changes_geometry() || any_hook([](const Step&, const Hook& hook) {
               const bool on_meshes = hook.point == HookPoint::fragment || hook.point == HookPoint::surface;
               return on_meshes && !hook.file.empty() && (!hook.text.empty() || !is_builtin(shader_file(hook.file)));
           });
}

bool Graph::has_special_surfaces() const {
    return frame.features.special ||
           any_hook([](const Step&, const Hook& hook) { return hook.is_stage(gl::ShaderStage::fragment); });
}

float Graph::vertex_reach() const {
    float reach = 0;
    for (const Step& step : steps_)
        reach += step.layout.enabled ? step.reach : 0;
    return reach;
}

std::optional<gl::TextureShape> Graph::shape_of(const std::string& resource) const {
    std::optional<gl::TextureShape> shape;
    for (auto step = steps_.begin(); step != place_; ++step)
        for (const Write& write : step->layout.writes)
            if (step->layout.enabled && write.resource == resource && write.shape) shape = write.shape;
    return shape;
}

void Graph::begin_pass(const std::string& name, const Tunable* parameters, bool enabled) {
    author_ = {name, parameters, enabled};
}

std::vector<Step> Graph::finish() && {
    for (const Postponed& postponed : std::exchange(postponed_, {})) {
        author_ = postponed.author;
        place_ = postponed.place;
        for (const View& view : std::vector(views_))
            postponed.record(view);
        steps_.erase(place_);
    }
    std::vector<Step> steps;
    for (Step& step : steps_) {
        if (step.is_lit) define_lighting(step, frame);
        if (step.view.is_aside) step.define("VIEW_IS_ASIDE");
        if (step.view.clip_plane) step.define("VIEW_HAS_CLIP_PLANE");
        for (const Step& hook : steps_)
            if (hook.layout.kind == StepKind::hook && hook.layout.enabled && takes(step, hook)) attach(step, hook);
    }
    for (Step& step : steps_)
        if (step.layout.kind != StepKind::hook) steps.push_back(std::move(step));
    return steps;
}

} // namespace lamina
