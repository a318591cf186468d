#include <lamina/app/panel/widgets.hpp>
#include <lamina/base/files.hpp>

#include <fmt/format.h>

namespace lamina::panel {
namespace {

using Kind = Parameter::Kind;

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

// A number that follows the scene until it is set.
void edit_automatic(Parameter& parameter, float scene_size) {
    const Range range = parameter.range;
    const ImGuiSliderFlags flags = clamped | ImGuiSliderFlags_NoRoundToFormat;
    vec4& raw = parameter.raw;
    float value = std::get<float>(parameter.uniform(scene_size));
    if (parameter.kind == Kind::override) {
        if (ImGui::SliderFloat("##value", &value, range.low, range.high, raw.y != 0 ? "%.4g" : "auto: %.4g", flags))
            raw = {value, 1, 0, 0};
    } else if (ImGui::SliderFloat("##value", &value, range.low * scene_size / 20, range.low * scene_size * 10,
                                  raw.x != 0 ? "%.3g" : "auto: %.3g", flags | ImGuiSliderFlags_Logarithmic)) {
        raw.x = value;
    }
}

void edit_value(Parameter& parameter, float scene_size) {
    const Range range = parameter.range;
    const int count = parameter.components;
    vec4& raw = parameter.raw;
    if (bool flag = raw.x != 0; parameter.kind == Kind::flag) {
        if (ImGui::Checkbox("##value", &flag)) raw.x = flag ? 1 : 0;
    } else if (parameter.kind == Kind::integer) {
        const ivec2 ends(range.low, range.high);
        if (ivec4 whole = raw;
            ImGui::SliderScalarN("##value", ImGuiDataType_S32, &whole, count, &ends.x, &ends.y, "%d", clamped))
            raw = whole;
    } else if (parameter.kind == Kind::number) {
        ImGui::SliderScalarN("##value", ImGuiDataType_Float, &raw, count, &range.low, &range.high,
                             count > 2 ? "%.2g" : "%.3g", clamped | ImGuiSliderFlags_NoRoundToFormat);
    } else if (parameter.kind == Kind::length || parameter.kind == Kind::override) {
        edit_automatic(parameter, scene_size);
    } else if (parameter.kind == Kind::color) {
        (count == 3 ? ImGui::ColorEdit3 : ImGui::ColorEdit4)("##value", &raw.x, ImGuiColorEditFlags_Float);
    } else if (const auto picked = pick("##value", parameter.text(), parameter.choices)) {
        parameter.parse(*picked);
    }
}

} // namespace

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    const auto tinted = [](float alpha) { return ImVec4(accent.x, accent.y, accent.z, alpha); };
    paint({ImGuiCol_WindowBg, ImGuiCol_TitleBgCollapsed}, {0.06f, 0.065f, 0.08f, 0.92f});
    paint({ImGuiCol_PopupBg}, {0.08f, 0.085f, 0.1f, 1});
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.13f, 0.14f, 0.17f, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab}, {1, 1, 1, 0.1f});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered},
          {1, 1, 1, 0.2f});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive}, tinted(0.35f));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, tinted(0.6f));
    paint({ImGuiCol_CheckMark}, accent);
    paint({ImGuiCol_TextDisabled}, {0.6f, 0.61f, 0.65f, 1});
}

void text(const std::string& words) {
    ImGui::TextUnformatted(words.c_str());
}

void faint(const std::string& words) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", words.c_str());
    ImGui::PopTextWrapPos();
}

void tooltip(const std::string& words) {
    if (words.empty() || !ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* label, const std::string& help) {
    const bool clicked = ImGui::Button(label);
    tooltip(help);
    return clicked;
}

std::optional<std::string> pick(const char* label, const std::string& current,
                                const std::vector<std::string>& choices) {
    std::optional<std::string> picked;
    if (!ImGui::BeginCombo(label, Path(current).filename().c_str(), ImGuiComboFlags_HeightLarge)) return picked;
    for (const std::string& choice : choices) {
        ImGui::PushID(choice.c_str());
        if (ImGui::Selectable(Path(choice).filename().c_str(), choice == current)) picked = choice;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return picked;
}

int pick_one(int current, const std::vector<const char*>& labels) {
    for (int index = 0; const char* label : labels) {
        if (index > 0) ImGui::SameLine();
        ImGui::RadioButton(label, &current, index++);
    }
    return current;
}

void edit(Parameter& parameter, const std::string& title, float scene_size) {
    ImGui::PushID(title.c_str());
    ImGui::SetNextItemWidth(em(parameter.components > 1 ? 14 : 10));
    edit_value(parameter, scene_size);
    const std::string help = parameter.help.empty() ? parameter.accepts() : parameter.help;
    tooltip(help);
    ImGui::SameLine();
    text(title);
    tooltip(help);
    if (parameter.raw != parameter.initial) {
        ImGui::SameLine();
        if (ImGui::SmallButton("reset")) parameter.raw = parameter.initial;
    }
    ImGui::PopID();
}

} // namespace lamina::panel
