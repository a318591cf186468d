#pragma once

#include <lamina/graph/parameter.hpp>

#include <imgui.h>

// What the parts of the panel have in common. Only their .cpp files include this.
namespace lamina::panel {

inline const ImVec4 accent{0.98f, 0.68f, 0.26f, 1};
inline const ImVec4 alarm{1, 0.5f, 0.45f, 1};

void set_style();

inline float em(float count) {
    return count * ImGui::GetFontSize();
}

inline ImVec2 im(vec2 point) {
    return {point.x, point.y};
}

inline vec2 from(ImVec2 point) {
    return {point.x, point.y};
}

inline ImU32 faded(ImVec4 color, float alpha) {
    return ImGui::GetColorU32({color.x, color.y, color.z, alpha});
}

void text(const std::string& words);
void faint(const std::string& words); // wrapped

// For the item before.
void tooltip(const std::string& words);

bool button(const char* label, const std::string& help);

// Returns what the user picked, if anything. A path is shown without its folder.
std::optional<std::string> pick(const char* label, const std::string& current, const std::vector<std::string>& choices);

// Radio buttons in a row.
int pick_one(int current, const std::vector<const char*>& labels);

void edit(Parameter& parameter, const std::string& title, float scene_size);

} // namespace lamina::panel
