#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/mesh_drawing.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Commands for one call.
struct Run {
    uint32_t batch;
    size_t first;
    size_t count;
    bool submit; // after it
};

DrawList everything(const GpuScene& scene) {
    DrawList draws;
    for (uint32_t index = 0; const Object& object : scene.scene().objects) {
        for (uint32_t part = 0; part < scene.clusters()[object.mesh].parts.size(); ++part)
            draws.push_back({index, part});
        ++index;
    }
    return draws;
}

// Grouped by batch, and in the list's order within each.
DrawList opaque_by_batch(const DrawList& draws, const GpuScene::Batching& batching) {
    std::vector<DrawList> lists(batching.batches.size());
    for (const Draw draw : draws)
        lists[batching.of_object[draw.object]].push_back(draw);
    DrawList sorted;
    for (size_t batch = 0; batch < lists.size(); ++batch)
        if (batching.batches[batch].alpha_mode != AlphaMode::blend)
            sorted.insert(sorted.end(), lists[batch].begin(), lists[batch].end());
    return sorted;
}

DrawList blended_far_to_near(const DrawList& draws, const Frame& frame, const View& view) {
    std::vector<std::tuple<float, uint32_t, uint32_t>> keyed;
    for (const Draw draw : draws) {
        const Object& object = frame.scene.objects[draw.object];
        if (frame.scene.materials[object.material].alpha_mode != AlphaMode::blend) continue;
        const vec4 center = frame.world_from(object) * vec4(frame.clusters[object.mesh].parts[draw.cluster].center, 1);
        keyed.emplace_back(-dot(view.depth_plane(), center), draw.object, draw.cluster);
    }
    std::ranges::sort(keyed);
    DrawList sorted;
    for (const auto& [depth, object, cluster] : keyed)
        sorted.push_back({object, cluster});
    return sorted;
}

std::vector<Run> upload_commands(const GpuScene& scene, const GpuScene::Batching& batching, const DrawList& draws,
                                 gl::Buffer& buffer) {
    const auto per_submit = static_cast<size_t>(gl::driver().tuning.triangles_per_submit);
    std::vector<gl::DrawCommand> commands;
    std::vector<Run> runs;
    size_t triangles = 0;
    for (const Draw draw : draws) {
        const uint32_t batch = batching.of_object[draw.object];
        if (runs.empty() || runs.back().batch != batch || runs.back().submit)
            runs.push_back({batch, commands.size(), 0, false});
        const size_t mesh = scene.scene().objects[draw.object].mesh;
        const Cluster& cluster = scene.clusters()[mesh].parts[draw.cluster];
        commands.push_back({cluster.index_count, 1, scene.first_index(mesh) + cluster.first_index, 0, draw.object});
        ++runs.back().count;
        triangles += cluster.index_count / 3;
        runs.back().submit = per_submit > 0 && triangles >= per_submit;
        if (runs.back().submit) triangles = 0;
    }
    buffer.replace(commands);
    return runs;
}

void bind_textures(gl::Program& program, const Batch& batch, const MaterialTextures& textures) {
    constexpr std::array<const char*, packed_count> names{"color_maps", "detail_maps", "glow_maps"};
    for (size_t packed = 0; packed < packed_count; ++packed) {
        if (batch.arrays[packed] < 0 || !program.inputs().contains(names[packed])) continue;
        const MaterialTextures::Array& array = textures.arrays[static_cast<size_t>(batch.arrays[packed])];
        program.bind(names[packed], array.texture, array.sampler);
    }
}

} // namespace

void draw_meshes(const GpuScene& scene, const Frame& frame, const Step& step, const DrawList* draws, bool depth_only,
                 gl::Buffer& commands, const std::function<gl::Program&(const Batch&)>& program_for) {
    const GpuScene::Batching& batching = scene.batching(depth_only);
    const DrawList all = draws == nullptr ? everything(scene) : DrawList();
    const DrawList& given = draws == nullptr ? all : *draws;
    const DrawList sorted =
        step.blended ? blended_far_to_near(given, frame, step.view) : opaque_by_batch(given, batching);

    std::vector<gl::Program*> programs(batching.batches.size());
    for (const Run& run : upload_commands(scene, batching, sorted, commands)) {
        const Batch& batch = batching.batches[run.batch];
        if (programs[run.batch] == nullptr) programs[run.batch] = &program_for(batch);
        bind_textures(*programs[run.batch], batch, scene.textures());
        gl::DrawState state = step.state;
        if (batch.double_sided) state.cull = gl::Cull::none;
        state.clockwise = batch.mirrored != step.view.is_mirrored();
        gl::draw_indirect(*programs[run.batch], scene.vertex_array(), commands, run.first, run.count, state);
        if (run.submit) gl::submit();
    }
}

} // namespace lamina
