#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>
#include <lamina/measure/results.hpp>

#include <algorithm>

namespace lamina::panel {
namespace {

constexpr size_t history_length = 32;

// Where each column ends, in ems.
constexpr float name_end = 13.5f;
constexpr float plot_end = 18;
constexpr float time_end = 22;
constexpr float triangles_end = 26.2f;
constexpr float fragments_end = 30.4f;

void cell(float end, const std::string& words, bool is_faint = true) {
    ImGui::SameLine(em(end) - ImGui::CalcTextSize(words.c_str()).x);
    is_faint ? ImGui::TextDisabled("%s", words.c_str()) : text(words);
}

std::string short_count(uint64_t count) {
    const auto number = static_cast<double>(count);
    if (count < 1000) return count == 0 ? "" : std::to_string(count);
    return count < 999'500 ? fmt::format("{:.0f}k", number / 1e3) : fmt::format("{:.1f}M", number / 1e6);
}

std::string split_text(double cpu_ms, double gpu_ms) {
    return fmt::format("CPU {} ms, GPU {} ms", ms_text(cpu_ms), ms_text(gpu_ms));
}

bool has_hooks(const Plan& plan, const std::string& pass) {
    return std::ranges::any_of(
        plan.steps, [&](const Plan::Running& step) { return std::ranges::count(step.hooks, pass, &Hook::pass) > 0; });
}

void show_others(Workbench& workbench) {
    if (!ImGui::TreeNode("not in this pipeline")) return;
    for (const PassType& type : pass_types()) {
        if (workbench.scene()->pipeline.find(type.name) != nullptr) continue;
        if (bool on = false; ImGui::Checkbox(type.name.c_str(), &on)) workbench.add_pass(type.name);
        tooltip(type.description);
    }
    ImGui::TreePop();
}

} // namespace

void PassList::record(Workbench& workbench) {
    if (workbench.scene() == nullptr) return records_.clear();
    const Comparison& comparison = workbench.comparison;
    if (const auto times = comparison.times(); times && comparison.name() == "without " + comparison.against.pass)
        records_[comparison.against.pass].by_difference = times->saved;
    if (workbench.frames_timed() == 0) return;

    const PassCosts sums = workbench.scene()->renderer.pass_costs();
    if (sums.empty() || std::exchange(frames_timed_, workbench.frames_timed()) == frames_timed_) return;
    const bool counted = std::ranges::any_of(sums, [](const auto& sum) { return sum.second.fragments > 0; });
    for (auto& [pass, record] : records_)
        if (!sums.contains(pass)) record = {.by_difference = record.by_difference};
    if (!counted) longest_ms_ = 0;
    for (const auto& [pass, sum] : sums) {
        Record& record = records_[pass];
        if (counted) {
            std::tie(record.triangles, record.fragments) = std::pair(sum.primitives, sum.fragments);
            continue;
        }
        record.gpu_ms = workbench.clock() == Clock::gpu_query ? std::optional(sum.gpu_ms) : std::nullopt;
        record.ms.push_back(static_cast<float>(sum.ms()));
        if (record.ms.size() > history_length) record.ms.pop_front();
        longest_ms_ = std::max(longest_ms_, record.ms.back());
    }
}

// A bar of the time against the longest pass's, and over it the history against its own peak.
void PassList::show_cost(const Record& record) const {
    ImGui::SameLine(em(name_end));
    const vec2 corner = from(ImGui::GetCursorScreenPos()) + vec2(0, 1);
    const vec2 size(em(plot_end - name_end), ImGui::GetFrameHeight() - 2);
    ImGui::Dummy(im(size));
    const auto [least, most] = std::ranges::minmax(record.ms);
    tooltip(fmt::format("{:.2f} to {:.2f} ms in the last {} timed frames", least, most, record.ms.size()));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(im(corner), im(corner + size * vec2(record.ms.back() / std::max(longest_ms_, 1e-6f), 1)),
                         faded(accent, 0.4f));
    for (size_t age = record.ms.size(); const float ms : record.ms)
        canvas.PathLineTo(im(corner + size * (1.f - vec2(static_cast<float>(--age) / (history_length - 1),
                                                         0.9f * ms / std::max(most, 1e-6f)))));
    canvas.PathStroke(faded({1, 1, 1, 1}, 0.55f));

    cell(time_end, fmt::format("{:.{}f}", record.ms.back(), record.ms.back() < 10 ? 2 : 1), false);
    if (record.gpu_ms) tooltip(split_text(record.ms.back() - *record.gpu_ms, *record.gpu_ms));
    cell(triangles_end, short_count(record.triangles));
    cell(fragments_end, short_count(record.fragments));
}

bool PassList::show_pass(Workbench& workbench, Pipeline::Slot& slot) {
    SceneSubject& subject = *workbench.scene();
    const bool planned = workbench.has_plan() && slot.enabled;
    const std::string idle = planned ? subject.renderer.why_idle(slot.name) : "";
    const bool hooks = planned && has_hooks(subject.renderer.plan(), slot.name);
    const Record& record = records_[slot.name];
    const std::string by_difference =
        record.by_difference ? fmt::format("{:+.1f} ms", *record.by_difference) : "measure";

    ImGui::Checkbox("##on", &slot.enabled);
    ImGui::SameLine();
    const bool open = ImGui::TreeNodeEx("##name", 0, "%.17s", slot.name.c_str());
    tooltip(slot.description);
    bool compare = false;
    if (!idle.empty()) {
        ImGui::SameLine(em(name_end));
        ImGui::TextDisabled("%.33s", idle.c_str());
        tooltip("Not run: " + idle + ".");
    } else if (hooks && (record.ms.empty() || slot.stage == Stage::surfaces)) {
        ImGui::SameLine(em(name_end));
        ImGui::TextDisabled("in shaders:");
        ImGui::SameLine();
        compare = ImGui::SmallButton((by_difference + "###cost").c_str());
        tooltip("It runs inside other passes, so its cost is the frame with it less the frame without.");
    } else if (planned && !record.ms.empty()) {
        show_cost(record);
    }
    if (open) {
        faint(slot.description + ".");
        for (Parameter* parameter : slot.pass->parameters())
            edit(*parameter, parameter->name, subject.scene_size());
        compare |= ImGui::SmallButton(slot.enabled ? "compare without it" : "compare with it");
        ImGui::TreePop();
    }
    if (compare) workbench.comparison.against = {.pass = slot.name};
    return compare;
}

bool PassList::show(Workbench& workbench) {
    const FrameTime& time = workbench.frame_time();
    const std::string clock = fmt::format("clock: {}", name_of(workbench.clock()));
    ImGui::TextDisabled("%s", time.gpu_ms ? split_text(time.cpu_ms, *time.gpu_ms).c_str() : clock.c_str());
    if (time.gpu_ms) tooltip("The two work at the same time, so the slower one limits the frame rate");
    cell(time_end, "ms");
    tooltip("Each pass's time on the CPU and the GPU together");
    cell(triangles_end, "tris");
    tooltip("Triangles sent to the rasteriser");
    cell(fragments_end, "frags");
    tooltip("Fragments that passed the depth test");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.16f)});
    bool compare = false;
    for (Pipeline::Slot& slot : workbench.scene()->pipeline.slots) {
        ImGui::PushID(slot.name.c_str());
        compare |= show_pass(workbench, slot);
        ImGui::PopID();
    }
    show_others(workbench);
    ImGui::PopStyleVar();
    return compare;
}

} // namespace lamina::panel
