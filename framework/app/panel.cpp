#include <lamina/app/camera_controls.hpp>
#include <lamina/app/panel.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>

#include <imgui.h>

#include <algorithm>

namespace lamina {
namespace {

const ImVec4 accent{0.98f, 0.68f, 0.26f, 1};
const ImVec4 alarm{1, 0.45f, 0.4f, 1};

float em(float count) {
    return count * ImGui::GetFontSize();
}

ImVec4 faded(ImVec4 color, float alpha) {
    return {color.x, color.y, color.z, alpha};
}

void tooltip(const std::string& text) {
    if (text.empty() || !ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

// Returns what the user picked, if anything.
std::optional<std::string> pick(const char* label, const std::string& current,
                                const std::vector<std::string>& choices) {
    std::optional<std::string> picked;
    if (!ImGui::BeginCombo(label, current.c_str())) return picked;
    for (const std::string& choice : choices)
        if (ImGui::Selectable(choice.c_str(), choice == current)) picked = choice;
    ImGui::EndCombo();
    return picked;
}

void edit(Parameter& parameter, const std::string& title, float scene_size) {
    using Kind = Parameter::Kind;
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    const char* label = title.c_str();
    const Range range = parameter.range;
    float value = parameter.raw.x;
    int whole = static_cast<int>(value);
    bool flag = value != 0;
    ImGui::SetNextItemWidth(em(9));
    switch (parameter.kind) {
    case Kind::flag:
        if (ImGui::Checkbox(label, &flag)) parameter.raw.x = float(flag);
        break;
    case Kind::integer:
        if (ImGui::SliderInt(label, &whole, int(range.low), int(range.high), "%d", clamped))
            parameter.raw.x = float(float(whole));
        break;
    case Kind::number:
        if (ImGui::SliderFloat(label, &value, range.low, range.high, "%.3f", clamped)) parameter.raw.x = float(value);
        break;
    case Kind::length:
        value = std::get<float>(parameter.uniform(scene_size));
        if (ImGui::SliderFloat(label, &value, range.low * scene_size / 20, range.low * scene_size * 10,
                               flag ? "%.3g" : "auto: %.3g",
                               clamped | ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoRoundToFormat))
            parameter.raw.x = float(value);
        break;
    case Kind::color: ImGui::ColorEdit3(label, &parameter.raw.x, ImGuiColorEditFlags_Float); break;
    case Kind::choice:
        if (const auto picked = pick(label, parameter.text(), parameter.choices)) parameter.parse(*picked);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) parameter.raw = parameter.initial;
    tooltip(parameter.help + ". A right click resets it.");
}

// The time, on a bar of its share of the frame.
void show_time(double ms, double total_ms) {
    ImGui::SameLine(em(13.5f));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = em(7) * static_cast<float>(ms / std::max(total_ms, 1e-9));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()},
                                              ImGui::GetColorU32(faded(accent, 0.45f)));
    ImGui::Text("%9.2f ms", ms);
}

void show_pass(Pipeline::Slot& slot, SceneSubject& subject, double total_ms, bool drawn) {
    ImGui::PushID(slot.name.c_str());
    const std::string idle = !drawn || !slot.enabled ? "" : subject.renderer.why_idle(slot.name);
    ImGui::Checkbox("##on", &slot.enabled);
    ImGui::SameLine();
    const std::vector<Parameter*>& parameters = slot.pass->parameters();
    const bool open =
        ImGui::TreeNodeEx("##name", parameters.empty() ? ImGuiTreeNodeFlags_Leaf : 0, "%s", slot.name.c_str());
    tooltip(slot.description);

    const PassTimes times = subject.renderer.pass_times();
    if (slot.enabled && idle.empty() && times.contains(slot.name)) {
        show_time(times.at(slot.name), total_ms);
    } else if (slot.enabled) {
        ImGui::SameLine(em(13.5f));
        ImGui::TextDisabled("%12s", idle.empty() ? "in shaders" : "idle");
        tooltip(idle.empty() ? "Its cost is part of other passes' times." : "Not run: " + idle + ".");
    }
    if (open) {
        for (Parameter* parameter : parameters)
            edit(*parameter, parameter->name, subject.scene_size());
        ImGui::TreePop();
    }
    ImGui::PopID();
}

// The switches and parameters that the scene's author picked.
void show_controls(SceneSubject& subject) {
    for (const std::string& control : subject.controls) {
        const std::vector<std::string> names = split(control, '.');
        Pipeline::Slot* slot = subject.pipeline.find(names.front());
        if (slot == nullptr) continue;
        if (names.size() == 1) {
            ImGui::Checkbox(control.c_str(), &slot->enabled);
            tooltip(slot->description);
        } else {
            edit(slot->pass->parameter(names.back()), control, subject.scene_size());
        }
    }
    if (!subject.controls.empty()) ImGui::Separator();
}

void begin_panel(PanelStatus& status) {
    const float margin = em(0.75f);
    ImGui::SetNextWindowPos({margin, margin}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSizeConstraints({em(22), 0},
                                        {em(22), std::max(ImGui::GetIO().DisplaySize.y - 2 * margin, em(4))});
    ImGui::Begin("lamina", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextColored(accent, "%s", status.title.c_str());
    ImGui::Text("%.1f ms a frame, %.1f fps", status.frame_ms, 1000 / std::max(status.frame_ms, 1e-3));
    tooltip(gl::driver().description());
}

void end_panel(PanelStatus& status, const std::string& controls) {
    if (!status.error.empty()) {
        ImGui::PushTextWrapPos();
        ImGui::TextColored(alarm, "%s", status.error.c_str());
        ImGui::PopTextWrapPos();
    }
    ImGui::Separator();
    ImGui::Checkbox("pause", &status.paused);
    if (ImGui::TreeNode("keys and mouse")) {
        ImGui::TreePop();
        ImGui::TextDisabled("%sSpace         pause\nTab           hide this panel\nEsc           quit",
                            controls.c_str());
    }
    ImGui::End();
}

} // namespace

void style_panel() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_TitleBgCollapsed}, {0.06f, 0.065f, 0.08f, 0.9f});
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.13f, 0.14f, 0.17f, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, {1, 1, 1, 0.1f});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, {1, 1, 1, 0.18f});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, faded(accent, 0.3f));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, faded(accent, 0.6f));
    paint({ImGuiCol_CheckMark}, accent);
}

void show_panel(SceneSubject& subject, PanelStatus& status) {
    begin_panel(status);
    show_controls(subject);
    ImGui::SetNextItemWidth(em(13));
    const std::optional<std::string> picked = pick("pipeline", subject.pipeline.name, subject.pipeline_choices);
    ImGui::Separator();
    double total_ms = 0;
    for (const auto& [pass, ms] : subject.renderer.pass_times())
        total_ms += ms;
    for (Pipeline::Slot& slot : subject.pipeline.slots)
        show_pass(slot, subject, total_ms, status.error.empty());
    ImGui::TextDisabled("clock: %s", std::string(name_of(subject.renderer.clock())).c_str());
    end_panel(status, fmt::format("{}\nP             forward or deferred\n", camera_help));
    if (picked) subject.change_pipeline(*picked);
}

void show_panel(DemoSubject& subject, PanelStatus& status) {
    begin_panel(status);
    for (Parameter* parameter : subject.demo->parameters())
        edit(*parameter, parameter->name, 1);
    if (const std::string text = subject.demo->status(); !text.empty()) ImGui::TextWrapped("%s", text.c_str());
    end_panel(status, "");
}

} // namespace lamina
