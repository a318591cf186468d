#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>

#include <algorithm>

namespace lamina::panel {

void FileChooser::enter(const Path& folder) {
    std::error_code unreadable;
    folder_ = weakly_canonical(absolute(folder), unreadable);
    names_.clear();
    for (const auto& entry : std::filesystem::directory_iterator(folder_, unreadable))
        if (const std::string name = entry.path().filename().string(); !name.starts_with('.'))
            names_.push_back(entry.is_directory(unreadable) ? name + "/" : name);
    std::ranges::sort(names_, {}, [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
    names_.insert(names_.begin(), "../");
    typed_ = {};
}

std::optional<std::string> FileChooser::show() {
    if (button("open", "A model, scene, shader, pipeline, panorama, or a PNG that lamina made. Dropping it on the "
                       "window works too.")) {
        enter(folder_.empty() ? "." : folder_);
        ImGui::OpenPopup("files");
    }
    if (!ImGui::BeginPopup("files")) return std::nullopt;
    std::string chosen;
    ImGui::TextDisabled("%s", folder_.c_str());
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(28));
    if (ImGui::InputTextWithHint("##path", "or type a path", typed_.data(), typed_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        chosen = typed_.data();
    ImGui::BeginChild("names", {em(28), em(20)});
    for (const std::string& name : names_)
        if (ImGui::Selectable(name.c_str(), false, ImGuiSelectableFlags_DontClosePopups)) chosen = name;
    ImGui::EndChild();

    std::optional<std::string> file;
    if (std::error_code unreadable; !chosen.empty() && is_directory(folder_ / chosen, unreadable)) {
        enter(folder_ / chosen);
    } else if (!chosen.empty()) {
        file = (folder_ / chosen).string();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return file;
}

} // namespace lamina::panel
