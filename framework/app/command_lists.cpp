#include <lamina/app/commands.hpp>
#include <lamina/app/setup.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/graph/shader_pass.hpp>
#include <lamina/platform/headless_context.hpp>
#include <lamina/render/clock.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Passes record nothing for what a frame lacks, so they are asked about one that has everything, and all other passes.
std::vector<Step> sample_steps(const PassType& type, int samples) {
    const Scene scene{.meshes = {{.topology = Topology::billboards}},
                      .materials = {{.roughness = 0, .alpha_mode = AlphaMode::blend},
                                    {.subsurface = 1},
                                    {.shading = Shading::unlit, .relief = Relief::displacement, .height_map = {0}}},
                      .lights = {daylight_sun(), {.bulb_radius = 1}, {.shadows = true}},
                      .environment = vec3(1),
                      .panorama = std::make_shared<Panorama>(2, [](vec3) { return vec3(1); }),
                      .water = Water{.level = -1},
                      .atmosphere = Atmosphere{.fog = 0.01f},
                      .clouds = Clouds{},
                      .has_stencil = true,
                      .lightmap_size = 1};
    const std::vector<MeshClusters> no_meshes;
    Frame frame(scene, no_meshes, bounds_of(scene), {}, {1280, 720}, 0, {0, samples});
    Pipeline all;
    for (const PassType& other : pass_types())
        if (other.name != type.name && other.built_in) all.append(other);
    all.append(type);
    for (const Pipeline::Slot& slot : all.slots)
        slot.pass->adjust(frame);
    Graph graph(frame);
    for (const Pipeline::Slot& slot : all.slots) {
        graph.begin_pass(slot.name, slot.pass.get(), true);
        slot.pass->record(graph);
    }
    std::vector<Step> steps = std::move(graph).finish();
    std::erase_if(steps, [&](const Step& step) { return step.layout.pass != type.name; });
    return steps;
}

void describe(const PassType& type) {
    const std::unique_ptr<Pass> pass = type.make();
    fmt::print("{}: {}\nstage: {}\n", type.name, type.description, name_of(type.stage));

    std::vector<std::string> reads;
    std::vector<std::string> writes;
    const auto add = [](std::vector<std::string>& names, const std::string& resource, const char* remark = "") {
        const std::string name = resource.substr(0, resource.find('@')) + remark; // once for all views
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    };
    std::vector<Step> steps = sample_steps(type, 1);
    if (steps.empty()) steps = sample_steps(type, 2);
    for (const Step& step : steps) {
        for (const Read& read : step.layout.reads) {
            const bool required = read.need == Read::Need::required || read.need == Read::Need::depth_test;
            if (std::ranges::count(writes, read.resource) == 0)
                add(reads, read.resource, required ? "" : " (optional)");
        }
        for (const Write& write : step.layout.writes)
            add(writes, write.resource);
    }
    fmt::print("reads: {}\n", reads.empty() ? "nothing" : join(reads));
    fmt::print("writes: {}\n", writes.empty() ? "nothing; it adds to the shaders of other passes" : join(writes));

    fmt::print("parameters:{}\n", pass->parameters().empty() ? " none" : "");
    for (const Parameter* parameter : pass->parameters())
        fmt::print("  {:<30} {:<24} {}\n", fmt::format("{}.{}={}", type.name, parameter->name, parameter->text()),
                   parameter->accepts(), parameter->help);
}

void describe(const Scene& scene) {
    const auto count = [&](LightKind kind) { return std::ranges::count(scene.lights, kind, &Light::kind); };
    const auto point = [](dvec3 p) { return fmt::format("{:.7g},{:.7g},{:.7g}", p.x, p.y, p.z); };
    const std::vector<std::string> cameras = camera_names(scene);
    const Bounds bounds = bounds_of(scene);
    fmt::print("triangles: {}\nobjects:   {}\nmeshes:    {}\nimages:    {}\n", triangle_count(scene),
               scene.objects.size(), scene.meshes.size(), scene.images.size());
    std::vector<bool> used(scene.materials.size());
    for (const Object& object : scene.objects)
        used[object.material] = true;
    fmt::print("materials: {}\n", std::ranges::count(used, true));
    fmt::print("lights:    {} directional, {} point, {} spot\n", count(LightKind::directional), count(LightKind::point),
               count(LightKind::spot));
    fmt::print("cameras:   {}\n", cameras.empty() ? "none" : join(cameras));
    fmt::print("bounds:    {} to {}\n", point(bounds.low), point(bounds.high));
}

} // namespace

void list_demos(const Options& /*options*/) {
    for (const DemoType& demo : demo_types())
        fmt::print("{:<16} {}\n", demo.name, demo.description);
}

void list_passes(const Options& options) {
    if (Path(options.input).has_extension())
        return describe(shader_pass(std::filesystem::absolute(options.input).string()));
    if (!options.input.empty())
        return describe(*at_place<UsageError>("passes", [&] { return &pass_type(options.input); }));
    for (const PassType& type : pass_types())
        fmt::print("{:<16} {}\n", type.name, type.description);
}

void show_info(const Options& options) {
    if (!options.input.empty() && self_drawing_demo(options) == nullptr) {
        Options as_in_the_file = options; // without the sun that a model with no lights is given
        as_in_the_file.environment = options.environment.value_or("1");
        StagedScene staged = stage_input(as_in_the_file);
        add_lamps(staged.scene, options);
        describe(staged.scene);
    }
    const std::vector<Device> devices = list_devices();
    const HeadlessContext context(options.driver(), options.device);
    for (size_t number = 0; const Device& device : devices)
        fmt::print("{:<10} {}{}\n", fmt::format("device {}:", number++), device.name,
                   device.pci_id.empty() ? "" : fmt::format(" [{}, {}]", prime_tag(device), device.pci_id));
    const Clock clock = choose_clock();
    fmt::print("in use:    device {}\ndriver:    {}\nprofile:   {}\nclock:     {} ({})\n", context.device_number(),
               gl::driver().description(), name_of(gl::driver().profile), name_of(clock),
               clock == Clock::gpu_query ? "timer queries agree with the wall clock"
                                         : "this driver's timer queries disagree with the wall clock");
}

} // namespace lamina
