#include <lamina/base/files.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/plan_text.hpp>

#include <algorithm>
#include <array>

namespace lamina {
namespace {

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
    if (std::ranges::count(items, item) == 0) items.push_back(item);
}

// Each column as wide as its widest cell.
std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<size_t> widths(rows.front().size());
    for (const std::vector<std::string>& row : rows)
        for (size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (size_t column = 0; column < row.size(); ++column)
            line += fmt::format("{:<{}}  ", row[column], widths[column]);
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

// Graphviz reads escapes and entities in a label.
std::string quoted(const std::vector<std::string>& lines) {
    std::string text;
    for (const char letter : join(lines, "\n")) {
        if (letter == '"' || letter == '\\') text += '\\';
        text += letter == '\n' ? "\\n" : letter == '&' ? "&amp;" : std::string(1, letter);
    }
    return '"' + text + '"';
}

} // namespace

size_t bytes_of(const Plan::Resource& resource) {
    return resource.kind == ResourceKind::texture ? resource.shape.bytes() * (resource.has_history ? 2 : 1)
                                                  : resource.bytes;
}

PlanMemory memory_of(const Plan& plan) {
    PlanMemory memory;
    for (const gl::TextureShape& shape : plan.textures)
        memory.textures += shape.bytes();
    for (const Plan::Resource& resource : plan.resources)
        memory.unshared += resource.texture ? bytes_of(resource) : 0;
    return memory;
}

std::string shape_text(const Plan::Resource& resource) {
    if (resource.kind == ResourceKind::texture) return resource.shape.text();
    return resource.kind == ResourceKind::buffer ? "buffer" : "draw list";
}

std::string_view name_of(StepKind kind) {
    constexpr std::array names{"clear", "fullscreen", "procedural", "meshes", "compute", "cpu", "custom", "hook"};
    static_assert(names.size() == static_cast<size_t>(StepKind::hook) + 1);
    return names[static_cast<size_t>(kind)];
}

std::string label_of(const StepLayout& step) {
    return std::ranges::count(step.shaders, step.label) > 0 ? Path(step.label).filename().string() : step.label;
}

std::vector<size_t> reads_of(const Plan::Running& running) {
    std::vector<size_t> resources;
    for (const std::optional<size_t> read : running.reads)
        if (read) add_once(resources, *read);
    return resources;
}

std::vector<size_t> writes_of(const Plan::Running& running) {
    std::vector<size_t> resources(running.writes.size());
    std::ranges::transform(running.writes, resources.begin(), &Plan::Target::resource);
    return resources;
}

std::string names_of(const Plan& plan, const std::vector<size_t>& resources) {
    std::vector<std::string> names;
    for (const size_t resource : resources)
        names.push_back(plan.resources[resource].name);
    return join(names);
}

std::vector<std::string> hooked_passes(const Plan::Running& running) {
    std::vector<std::string> passes;
    for (const Hook& hook : running.hooks)
        add_once(passes, hook.pass);
    return passes;
}

std::string plan_as_text(const Plan& plan, const std::vector<StepLayout>& steps,
                         const std::map<size_t, std::string>& drawn) {
    std::string text = "Steps\n";
    for (size_t index = 0; const Plan::Running& running : plan.steps) {
        const StepLayout& step = steps[running.step];
        const auto counts = drawn.find(index);
        text += fmt::format("{:>3} {}: {} ({}{})\n", ++index, step.pass, label_of(step), name_of(step.kind),
                            step.kept ? ", kept" : "");
        for (const auto& [verb, names] : {std::pair("reads ", names_of(plan, reads_of(running))),
                                          {"hooks ", join(hooked_passes(running))},
                                          {"writes", names_of(plan, writes_of(running))},
                                          {"draws ", counts == drawn.end() ? "" : counts->second}})
            if (!names.empty()) text += fmt::format("      {} {}\n", verb, names);
    }

    std::vector<std::vector<std::string>> rows{{"Resources", "shape", "memory", "steps", "texture"}};
    for (const Plan::Resource& resource : plan.resources) {
        const std::string last = resource.kept || resource.has_history ? "next frame"
                                 : resource.last < plan.steps.size()   ? std::to_string(resource.last + 1)
                                                                       : "output";
        rows.push_back({"    " + resource.name, shape_text(resource),
                        bytes_of(resource) > 0 ? byte_count(bytes_of(resource)) : "",
                        fmt::format("{} to {}", resource.first + 1, last),
                        resource.texture ? std::to_string(*resource.texture + 1) : ""});
    }
    const PlanMemory memory = memory_of(plan);
    text += fmt::format("\n{}\n{} textures take {}; without sharing, {}.\n", table(rows), plan.textures.size(),
                        byte_count(memory.textures), byte_count(memory.unshared));

    std::vector<std::string> dropped;
    for (const Plan::Dropped& step : plan.dropped)
        add_once(dropped, fmt::format("    {}: {}\n", steps[step.step].pass, step.reason));
    return dropped.empty() ? text : text + "\nSteps that are left out\n" + join(dropped, "");
}

std::string plan_as_dot(const Plan& plan, const std::vector<StepLayout>& steps) {
    std::string text =
        "digraph frame {\n    graph [ranksep=0.3, nodesep=0.2];\n"
        "    node [shape=box, fontname=\"sans-serif\", fontsize=10, style=\"filled,rounded\", color=\"#9aa3b2\"];\n"
        "    edge [color=\"#6b7382\", arrowsize=0.6];\n";
    // A resource has a node for each step that writes it, so that no update makes a circle.
    std::map<size_t, std::string> latest;
    std::vector<std::pair<size_t, size_t>> from_last_frame;
    for (size_t index = 0; index < plan.steps.size(); ++index) {
        const Plan::Running& running = plan.steps[index];
        const StepLayout& step = steps[running.step];
        text += fmt::format("    step{} [label={}, style=filled, fillcolor=\"#ffd9a0\"];\n", index,
                            quoted({fmt::format("{}. {}", index + 1, step.pass), label_of(step)}));
        std::vector<size_t> taken;
        for (size_t i = 0; i < running.reads.size(); ++i) {
            if (running.reads[i] && step.reads[i].need == Read::Need::previous)
                from_last_frame.emplace_back(*running.reads[i], index);
            else if (running.reads[i])
                add_once(taken, *running.reads[i]);
        }
        for (const size_t resource : writes_of(running))
            if (latest.contains(resource)) add_once(taken, resource);
        for (const size_t resource : taken)
            text += fmt::format("    {} -> step{};\n", latest.at(resource), index);
        for (const size_t written : writes_of(running)) {
            const Plan::Resource& resource = plan.resources[written];
            const std::string memory = bytes_of(resource) > 0 ? ", " + byte_count(bytes_of(resource)) : "";
            latest[written] = fmt::format("resource{}_{}", written, index);
            text += fmt::format("    {0} [label={1}, fillcolor=\"#e4ecf8\"];\n    step{2} -> {0};\n", latest[written],
                                quoted({resource.name, shape_text(resource) + memory}), index);
        }
    }
    for (const auto& [resource, reader] : from_last_frame)
        text += fmt::format("    {} -> step{} [style=dashed, constraint=false];\n", latest.at(resource), reader);
    return text + "}\n";
}

} // namespace lamina
