#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>

#include <algorithm>

namespace lamina::panel {

void show_comparison(Workbench& workbench) {
    Comparison& comparison = workbench.comparison;
    std::vector<std::string> passes;
    for (const Pipeline::Slot& slot : workbench.scene()->pipeline.slots)
        passes.push_back(slot.name);
    ImGui::SetNextItemWidth(em(14));
    if (const auto pass = pick("without (or with) a pass", comparison.against.pass, passes))
        comparison.against = {.pass = *pass};
    ImGui::SetNextItemWidth(em(14));
    if (const auto name = pick("in another pipeline", comparison.against.pipeline, pipeline_choices(workbench)))
        comparison.against = {.pipeline = *name};
    if (!comparison.is_on())
        return faint("Choose what to set beside this frame. It stays on while you use the other tabs.");

    comparison.shows_difference = pick_one(comparison.shows_difference ? 1 : 0, {"wipe", "difference"}) == 1;
    ImGui::SameLine();
    if (button("stop", "")) comparison.against = {};
    ImGui::Separator();
    if (const auto times = comparison.times()) {
        text(fmt::format("{:8.1f} ms  this frame\n{:8.1f} ms  {}", times->ours, times->other, comparison.name()));
        ImGui::TextColored(accent, "%+8.1f ms  the median difference", times->saved);
        if (workbench.clock() == Clock::gpu_query) faint("These are the GPU's times.");
    } else {
        faint("Timing both ...");
    }
    if (const std::optional<Difference>& difference = comparison.difference()) {
        if (difference->share > 0) ImGui::TextColored(accent, "%8.1f dB  PSNR", difference->psnr_db);
        faint(difference->summary() +
              (comparison.shows_difference ? ". Blue is 1 level, red 16, and white 128 or more." : "."));
    }
}

void show_wipe(Comparison& comparison) {
    if (!comparison.is_on() || !comparison.difference() || comparison.shows_difference) return;
    const vec2 screen = from(ImGui::GetIO().DisplaySize);
    const float x = std::floor(comparison.wipe * screen.x);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({x - 1, 0}, {x + 1, screen.y}, IM_COL32_WHITE);
    canvas.AddCircleFilled({x, screen.y / 2}, em(0.6f), IM_COL32_WHITE);
    for (const auto& [words, side] : {std::pair<std::string, float>("this frame", -1), {comparison.name(), 1}}) {
        const vec2 half = from(ImGui::CalcTextSize(words.c_str())) / 2.f;
        const vec2 middle(x + side * (half.x + em(0.8f)), em(1.4f));
        canvas.AddRectFilled(im(middle - half - 4.f), im(middle + half + 4.f), IM_COL32(0, 0, 0, 170), 3);
        canvas.AddText(im(floor(middle - half)), IM_COL32_WHITE, words.c_str());
    }

    // An invisible window along the line takes the drag away from the camera.
    ImGui::SetNextWindowPos({x - em(1.2f), 0});
    ImGui::SetNextWindowSize({em(2.4f), screen.y});
    ImGui::Begin("wipe", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::InvisibleButton("handle", ImGui::GetContentRegionAvail());
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) comparison.wipe = std::clamp(ImGui::GetIO().MousePos.x / screen.x, 0.01f, 0.99f);
    ImGui::End();
}

} // namespace lamina::panel
