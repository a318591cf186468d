#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/render/mesh_drawer.hpp>

#include <algorithm>
#include <bit>

namespace lamina {
namespace {

// A view's list holds what its nearest front faces need, which is not enough for a step that sees through them.
bool can_use_list(const Step& step) {
    const gl::DrawState& state = step.state;
    const bool nearest = state.depth_test == gl::DepthTest::greater_or_equal ||
                         state.depth_test == gl::DepthTest::greater || state.depth_test == gl::DepthTest::equal;
    return nearest && !state.wireframe && (state.cull == gl::Cull::back || step.view.casts_shadows);
}

// Grouped by batch, and in the list's order within each.
DrawList opaque_by_batch(const DrawList& draws, const GpuScene::Batching& batching, const Step& step) {
    std::vector<DrawList> lists(batching.batches.size());
    for (const Draw& draw : draws)
        lists[batching.of_object[draw.object]].push_back(draw);
    DrawList sorted;
    for (size_t batch = 0; batch < lists.size(); ++batch)
        if (batching.batches[batch].is_drawn_in(step))
            sorted.insert(sorted.end(), lists[batch].begin(), lists[batch].end());
    return sorted;
}

DrawList blended_far_to_near(const DrawList& draws, const GpuScene::Batching& batching, const Step& step,
                             const Frame& frame) {
    std::vector<std::pair<float, Draw>> keyed;
    for (const Draw& draw : draws) {
        const Object& object = frame.scene.objects[draw.object];
        if (!batching.batches[batching.of_object[draw.object]].is_drawn_in(step)) continue;
        const vec4 center = frame.world_from(object) * vec4(frame.clusters[object.mesh].parts[draw.cluster].center, 1);
        keyed.emplace_back(-dot(step.view.depth_plane(), center), draw);
    }
    std::ranges::stable_sort(keyed, {}, &std::pair<float, Draw>::first);
    DrawList sorted(keyed.size());
    std::ranges::transform(keyed, sorted.begin(), &std::pair<float, Draw>::second);
    return sorted;
}

// Appends the indices of the cluster's triangles that are to be drawn.
void append_indices(std::vector<uint32_t>& indices, const Mesh& mesh, const Cluster& cluster,
                    const Triangles& triangles) {
    const auto first = mesh.indices.begin() + cluster.first_index;
    if (triangles.all()) return void(indices.insert(indices.end(), first, first + cluster.index_count));
    for (uint32_t corner = 0; corner < cluster.index_count; corner += 3)
        if (triangles[corner / 3]) indices.insert(indices.end(), first + corner, first + corner + 3);
}

// Billboards are nothing until a geometry shader makes quads of them.
std::optional<gl::Primitive> primitive_for(const Batch& batch, const Step& step) {
    const auto has = [&](gl::ShaderStage stage) { return batch.has_stage(step, stage); };
    if (batch.topology == Topology::lines || batch.topology == Topology::points) {
        // They have no area to cast a shadow with, and the stages that expect triangles cannot take them.
        if (step.view.casts_shadows || has(gl::ShaderStage::geometry) || has(gl::ShaderStage::tess_evaluation))
            return std::nullopt;
        return batch.topology == Topology::lines ? gl::Primitive::lines : gl::Primitive::points;
    }
    if (batch.variant.contains("MESH_BILLBOARDS"))
        return has(gl::ShaderStage::geometry) ? std::optional(gl::Primitive::points) : std::nullopt;
    return has(gl::ShaderStage::tess_evaluation) ? gl::Primitive::patches : gl::Primitive::triangles;
}

gl::DrawState state_for(const Batch& batch, const Step& step, gl::Primitive primitive) {
    gl::DrawState state = step.state;
    state.primitive = primitive;
    if (step.view.has_stencil && state.depth_write) state.stencil_write = static_cast<int>(batch.kind);
    if (batch.double_sided) state.cull = gl::Cull::none;
    state.clockwise = batch.mirrored != step.view.is_mirrored();
    return state;
}

// Exact in a float, and above the 0 of the background.
float depth_of(uint32_t batch) {
    return static_cast<float>(batch + 1) * 0x1p-22f;
}

// Joins the command to the last one if it goes on from there, or cuts it into pieces of `most_indices` if that isn't 0.
void append(std::vector<gl::DrawCommand>& commands, gl::DrawCommand command, bool may_join, uint32_t most_indices) {
    if (most_indices > 0) {
        for (uint32_t done = 0; done < command.index_count; done += most_indices) {
            commands.push_back(command);
            commands.back().first_index += done;
            commands.back().index_count = std::min(most_indices, command.index_count - done);
        }
    } else if (may_join && commands.back().first_instance == command.first_instance &&
               commands.back().first_index + commands.back().index_count == command.first_index) {
        commands.back().index_count += command.index_count;
    } else {
        commands.push_back(command);
    }
}

} // namespace

std::vector<MeshDrawer::Run> MeshDrawer::upload(const DrawList& draws, const GpuScene::Batching& batching,
                                                const Step& step, gl::Buffer* own_indices, gl::Buffer* own_instances) {
    const auto per_submit = static_cast<size_t>(gl::driver().tuning.triangles_per_submit);
    const auto patches_per_draw = static_cast<uint32_t>(gl::driver().tuning.patches_per_draw);
    std::vector<gl::DrawCommand> commands;
    std::vector<uint32_t> indices;
    std::vector<Instance> instances;
    std::vector<Run> runs;
    size_t triangles = 0;
    bool patches = false;
    for (const Draw& draw : draws) {
        const size_t mesh = scene_.scene().objects[draw.object].mesh;
        const Cluster& cluster = scene_.clusters()[mesh].parts[draw.cluster];
        const GpuScene::MeshPlace place = scene_.place_of(mesh);
        gl::DrawCommand command{cluster.index_count, 1, place.first_index + cluster.first_index, place.first_vertex,
                                draw.object};
        if (own_indices != nullptr) {
            command.first_index = static_cast<uint32_t>(indices.size());
            append_indices(indices, scene_.scene().meshes[mesh], cluster, draw.triangles);
            command.index_count = static_cast<uint32_t>(indices.size()) - command.first_index;
        }
        if (own_instances != nullptr) {
            command.first_instance = static_cast<uint32_t>(instances.size());
            Instance& instance = instances.emplace_back(scene_.instance(draw.object));
            instance.specular.w = static_cast<float>(command.first_instance);
            instance.draw = {command.first_index, place.first_vertex,
                             std::bit_cast<uint32_t>(depth_of(scene_.batching(false).of_object[draw.object])),
                             draw.object};
        }
        const uint32_t batch = batching.of_object[draw.object];
        if (runs.empty() || runs.back().batch != batch || runs.back().submit) {
            runs.push_back({batch, commands.size(), 0, false});
            patches = primitive_for(batching.batches[batch], step) == gl::Primitive::patches;
        }

        append(commands, command, runs.back().count > 0, patches ? 3 * patches_per_draw : 0);
        runs.back().count = commands.size() - runs.back().first;
        triangles += command.index_count / 3;
        runs.back().submit = per_submit > 0 && triangles >= per_submit;
        if (runs.back().submit) triangles = 0;
    }
    commands_.replace(commands);
    if (own_indices != nullptr) own_indices->replace(indices);
    if (own_instances != nullptr) own_instances->replace(instances);
    return runs;
}

void MeshDrawer::draw_from_ids(const DrawList& draws, const Step& step, StepContext& context,
                               const ProgramFor& program_for) const {
    const GpuScene::Batching& batching = scene_.batching(false);
    std::vector<bool> shows(batching.batches.size());
    for (const Draw& draw : draws)
        shows[batching.of_object[draw.object]] = true;
    for (uint32_t index = 0; index < shows.size(); ++index) {
        const Batch& batch = batching.batches[index];
        if (!shows[index] || !batch.is_drawn_in(step)) continue;
        gl::Program& program = program_for(batch);
        bind_material(program, batch, scene_.textures());
        scene_.bind_vertices(program);
        if (context.buffer("drawn_indices").size() > 0) program.bind("drawn_indices", context.texture("drawn_indices"));
        program.set("batch_depth", depth_of(index));
        gl::draw(program, gl::VertexArray(), 3, step.state);
    }
}

void MeshDrawer::draw(const Frame& frame, const Step& step, StepContext& context, bool depth_only,
                      const ProgramFor& program_for) {
    const bool writes_ids = step.ids == Step::Ids::written;
    const GpuScene::Batching& batching = scene_.batching(depth_only || writes_ids);
    const bool has_list = context.has(step.draw_list) && can_use_list(step);
    const DrawList all = has_list ? DrawList() : frame.all_draws(step.view);
    const DrawList& list = has_list ? context.draw_list(step.draw_list) : all;
    if (step.ids == Step::Ids::read) return draw_from_ids(list, step, context, program_for);

    const DrawList draws = step.drawn >= Drawn::blended ? blended_far_to_near(list, batching, step, frame)
                                                        : opaque_by_batch(list, batching, step);
    const bool own_indices = frame.features.billboards || // which are then drawn many to a command
                             !std::ranges::all_of(draws, [](const Draw& draw) { return draw.triangles.all(); });
    gl::Buffer& indices = writes_ids ? context.buffer("drawn_indices") : indices_;
    gl::Buffer* instances = writes_ids ? &context.buffer("drawn") : nullptr;
    if (!own_indices) indices.replace(std::vector<uint32_t>());
    const std::vector<Run> runs = upload(draws, batching, step, own_indices ? &indices : nullptr, instances);
    const std::optional own_array = writes_ids ? std::optional(scene_.vertex_array_with(*instances)) : std::nullopt;

    std::vector<gl::Program*> programs(batching.batches.size());
    for (const Run& run : runs) {
        const Batch& batch = batching.batches[run.batch];
        const std::optional<gl::Primitive> primitive = primitive_for(batch, step);
        if (!primitive) continue;
        if (programs[run.batch] == nullptr) programs[run.batch] = &program_for(batch);
        bind_material(*programs[run.batch], batch, scene_.textures());

        gl::draw_indirect(*programs[run.batch], own_array ? *own_array : scene_.vertex_array(),
                          own_indices ? indices : scene_.indices(), commands_, run.first, run.count,
                          state_for(batch, step, *primitive));
        if (run.submit) gl::submit();
    }
}

} // namespace lamina
