#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>
#include <lamina/app/workbench/camera_controls.hpp>

namespace lamina::panel {

void show_camera(Workbench& workbench) {
    SceneSubject& subject = *workbench.scene();
    Camera& camera = subject.shot.camera;
    workbench.flies = pick_one(workbench.flies ? 1 : 0, {"orbit", "fly"}) == 1;
    ImGui::SameLine();
    if (button("reset", "Back to the scene's first view")) subject.use_camera("");

    const std::vector<std::string> names = camera_names(subject.renderer.scene().scene());
    ImGui::SetNextItemWidth(em(14));
    if (const auto picked =
            names.empty() ? std::nullopt : pick("the scene's cameras", workbench.options().camera, names))
        subject.use_camera(*picked);
    constexpr dvec2 degrees(5, 120);
    ImGui::SetNextItemWidth(em(14));
    if (ImGui::SliderScalar("field of view", ImGuiDataType_Double, &camera.fov, &degrees.x, &degrees.y, "%.0f",
                            ImGuiSliderFlags_AlwaysClamp))
        camera = {.eye = camera.eye, .target = camera.target, .fov = camera.fov};
    text(fmt::format("eye    {:.4g}, {:.4g}, {:.4g}\ntarget {:.4g}, {:.4g}, {:.4g}", camera.eye.x, camera.eye.y,
                     camera.eye.z, camera.target.x, camera.target.y, camera.target.z));
    ImGui::Separator();
    faint(fmt::format("{}\nP             forward or deferred\nSpace  .      pause, step\nF12           screenshot\n"
                      "Tab           hide this panel\nEsc           quit",
                      camera_help));
}

} // namespace lamina::panel
