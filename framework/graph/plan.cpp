#include <lamina/base/text.hpp>
#include <lamina/graph/wiring.hpp>

#include <algorithm>

namespace lamina {
namespace {

// The steps that the output depends on.
std::vector<bool> needed_steps(const Plan& plan, std::vector<std::string> wanted) {
    wanted.push_back(plan.resources[plan.output].name);
    std::map<std::string, size_t> last_writers;
    for (size_t index = 0; index < plan.steps.size(); ++index)
        for (const Plan::Target& target : plan.steps[index].writes)
            last_writers[plan.resources[target.resource].name] = index;
    std::vector<size_t> waiting;
    for (const std::string& name : wanted)
        if (last_writers.contains(name)) waiting.push_back(last_writers.at(name));
    std::vector<bool> needed(plan.steps.size());
    while (!waiting.empty()) {
        const size_t index = waiting.back();
        waiting.pop_back();
        if (needed[index]) continue;
        needed[index] = true;
        waiting.insert(waiting.end(), plan.steps[index].inputs.begin(), plan.steps[index].inputs.end());
    }
    return needed;
}

std::string why_unneeded(const StepLayout& step) {
    std::vector<std::string> names;
    for (const Write& write : step.writes)
        names.push_back("'" + write.resource + "'");
    return names.empty() ? "it writes nothing" : "nothing reads its " + join(names, " or ");
}

void drop_unneeded_steps(Plan& plan, const std::vector<StepLayout>& steps, const std::vector<std::string>& also) {
    const std::vector<bool> needed = needed_steps(plan, also);
    std::vector<size_t> new_index;
    for (Plan::Running& running : std::exchange(plan.steps, {})) {
        new_index.push_back(plan.steps.size());
        if (needed[new_index.size() - 1])
            plan.steps.push_back(std::move(running));
        else
            plan.dropped.push_back({running.step, why_unneeded(steps[running.step])});
    }
    for (Plan::Running& running : plan.steps)
        for (size_t& input : running.inputs)
            input = new_index[input];
    std::ranges::sort(plan.dropped, {}, &Plan::Dropped::step);
}

// Keeps the resources that running steps write, in the order of their creation.
void measure_lifetimes(Plan& plan, const std::vector<StepLayout>& steps) {
    const std::vector<Plan::Resource> all = std::exchange(plan.resources, {});
    std::map<size_t, size_t> new_index;
    for (size_t index = 0; index < plan.steps.size(); ++index) {
        for (Plan::Target& target : plan.steps[index].writes) {
            const auto [entry, is_new] = new_index.try_emplace(target.resource, plan.resources.size());
            if (is_new) plan.resources.emplace_back(all[target.resource]).first = index;
            target.resource = entry->second;
            plan.resources[target.resource].last = index;
        }
    }
    for (size_t index = 0; index < plan.steps.size(); ++index) {
        const StepLayout& step = steps[plan.steps[index].step];
        for (size_t i = 0; std::optional<size_t> & read : plan.steps[index].reads) {
            const bool previous = step.reads[i++].need == Read::Need::previous;
            if (!read) continue;
            Plan::Resource& resource = plan.resources[read.emplace(new_index.at(*read))];
            resource.last = std::max(resource.last, index);
            resource.has_history |= previous;
        }
        plan.history_frames = std::max(plan.history_frames, step.history_frames);
    }
    plan.output = new_index.at(plan.output);
    plan.resources[plan.output].last = plan.steps.size();
}

// The textures that a step draws into or tests against.
std::vector<size_t> attachments_of(const Plan& plan, const Plan::Running& running, const StepLayout& step) {
    if (step.kind != StepKind::fullscreen && step.kind != StepKind::procedural && step.kind != StepKind::meshes)
        return {};
    std::vector<size_t> attached;
    for (const Plan::Target& target : running.writes)
        if (plan.resources[target.resource].kind == ResourceKind::texture && !target.stored)
            attached.push_back(target.resource);
    for (size_t i = 0; const std::optional<size_t> read : running.reads)
        if (step.reads[i++].need == Read::Need::depth_test && read) attached.push_back(*read);
    return attached;
}

// Whether its size is not that of its name's first version.
bool is_resized(const Plan::Resource& resource, const std::vector<StepLayout>& steps) {
    for (const StepLayout& step : steps)
        for (const Write& write : step.writes)
            if (write.resource == resource.name && write.shape) return write.shape->size != resource.shape.size;
    return false;
}

// The mistake lies with the pass that changed a size, or else with the one that chose its size last.
void check_attachment_sizes(const Plan& plan, const std::vector<StepLayout>& steps) {
    for (const Plan::Running& running : plan.steps) {
        const StepLayout& step = steps[running.step];
        const std::vector<size_t> attached = attachments_of(plan, running, step);
        const auto size_of = [&](size_t resource) { return plan.resources[resource].shape.size_at(step.slice.level); };
        const auto pair = std::ranges::adjacent_find(attached, std::ranges::not_equal_to(), size_of);
        if (pair == attached.end()) continue;
        const auto blame = [&](size_t index) { return std::pair(is_resized(plan.resources[index], steps), index); };
        const auto [usual, odd] = std::ranges::minmax(pair[0], pair[1], {}, blame);
        const auto text_of = [&](size_t index) {
            return fmt::format("'{}' at {}x{}", plan.resources[index].name, size_of(index).x, size_of(index).y);
        };
        const std::string& writer = steps[plan.steps[plan.resources[odd].first].step].pass;
        throw Error("pass '{}': it writes {}, which '{}' uses as a target together with {}; give them one size{}",
                    writer, text_of(odd), step.pass, text_of(usual),
                    writer == step.pass ? "" : fmt::format(", or put it after '{}'", step.pass));
    }
}

// Steps of one pass that read nothing and only make draw lists need neither each other nor the OpenGL context.
void find_concurrent_steps(Plan& plan, const std::vector<StepLayout>& steps) {
    const auto only_lists = [](const StepLayout& step) {
        return step.kind == StepKind::cpu && step.reads.empty() &&
               std::ranges::all_of(step.writes,
                                   [](const Write& write) { return write.kind == ResourceKind::draw_list; });
    };
    for (size_t index = 1; index < plan.steps.size(); ++index) {
        const StepLayout& before = steps[plan.steps[index - 1].step];
        const StepLayout& step = steps[plan.steps[index].step];
        plan.steps[index].beside_previous = step.pass == before.pass && only_lists(step) && only_lists(before);
    }
}

// Resources of one shape whose lifetimes don't meet share a texture. Taking them in order of creation needs the
// fewest textures, as in colouring an interval graph.
void share_textures(Plan& plan) {
    std::vector<size_t> busy_until;
    for (Plan::Resource& resource : plan.resources) {
        if (resource.kind != ResourceKind::texture) continue;
        const bool lasting = resource.kept || resource.has_history;
        size_t texture = lasting ? plan.textures.size() : 0;
        while (texture < plan.textures.size() &&
               (plan.textures[texture] != resource.shape || busy_until[texture] >= resource.first))
            ++texture;
        if (texture == plan.textures.size()) {
            plan.textures.insert(plan.textures.end(), resource.has_history ? 2 : 1, resource.shape);
            busy_until.resize(plan.textures.size(), SIZE_MAX);
        }
        if (!lasting) busy_until[texture] = resource.last;
        resource.texture = texture;
    }
}

} // namespace

Plan compile(const std::vector<StepLayout>& steps, const std::string& output, const std::vector<std::string>& also) {
    Plan plan = wire(steps, output);
    drop_unneeded_steps(plan, steps, also);
    measure_lifetimes(plan, steps);
    check_attachment_sizes(plan, steps);
    share_textures(plan);
    find_concurrent_steps(plan, steps);
    return plan;
}

} // namespace lamina
