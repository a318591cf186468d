#include <lamina/app/demo_subject.hpp>
#include <lamina/app/panel/panel.hpp>
#include <lamina/app/panel/widgets.hpp>
#include <lamina/app/settings_file.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/measure/results.hpp>

#include <algorithm>

namespace lamina {

using namespace panel;

namespace {

constexpr int frames_to_rest = 4;     // ImGui takes a few to lay itself out after an event
constexpr double resting_wait = 0.05; // seconds; files are looked at in between
constexpr double slow_frame_ms = 50;
constexpr double widget_wait = 1. / 60;

float margin() {
    return em(0.75f);
}

void show_toolbar(Workbench& workbench) {
    if (button(workbench.paused ? "play ###pause" : "pause###pause", "Space")) workbench.paused = !workbench.paused;
    ImGui::SameLine();
    if (button("step", "One frame on. The full stop does the same.")) workbench.step();
    ImGui::SameLine();
    if (button("screenshot", "Saves a PNG that carries these settings. F12 does the same."))
        workbench.take_screenshot();
    ImGui::SameLine();
    if (button("save settings", "As a .lamina file, which works as INPUT")) workbench.save_settings();
    ImGui::SameLine();
    if (button("copy command", "The command line that opens this view")) {
        const std::string line = command_line(workbench.options());
        ImGui::SetClipboardText(line.c_str());
        fmt::print("{}\n", line);
        std::fflush(stdout);
        workbench.announce("Copied " + line);
    }
}

// The switches and parameters that the scene's author picked.
void show_controls(SceneSubject& subject) {
    for (const std::string& control : subject.controls()) {
        const std::vector<std::string> names = split(control, '.');
        Pipeline::Slot* slot = subject.pipeline.find(names.front());
        if (slot == nullptr) continue;
        if (names.size() == 1) {
            ImGui::Checkbox(control.c_str(), &slot->enabled);
            tooltip(slot->description);
        }
        for (Parameter* parameter : slot->pass->parameters())
            if (names.size() == 2 && plain_name(parameter->name) == names.back())
                edit(*parameter, control, subject.scene_size());
    }
    if (!subject.controls().empty()) ImGui::Separator();
}

void show_demo(Demo& demo) {
    for (Parameter* parameter : demo.parameters())
        edit(*parameter, parameter->name, 1);
    if (const std::string status = demo.status(); !status.empty()) ImGui::TextWrapped("%s", status.c_str());
}

} // namespace

std::vector<std::string> panel::pipeline_choices(const Workbench& workbench) {
    std::vector<std::string> names = builtin_pipelines();
    for (const std::string& name : workbench.pipelines_seen())
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    return names;
}

Panel::Panel(Window& window, Workbench& workbench, bool is_shown)
    : shown(is_shown), window_(window), workbench_(workbench) {
    set_style();
}

bool Panel::show_frame() {
    if (quiet_frames_ >= frames_to_rest && !window_.wait(resting_wait) && !workbench_.has_work()) return true;
    if (workbench_.is_still() || workbench_.subject() == nullptr) window_.wait(widget_wait);
    const Input input = window_.begin_frame();
    if (window_.closed() || input.pressed.contains(key_escape)) return false;
    shown ^= input.pressed.contains(key_tab);
    workbench_.measures = shown;
    // Where a frame is slow, the widgets get a few rounds of their own to answer a click.
    if (input.clicked) rounds_owed_ = frames_to_rest;
    const bool only_widgets = rounds_owed_ > 0 && workbench_.frame_time().frame_ms > slow_frame_ms &&
                              ImGui::GetIO().WantCaptureMouse && input.held.empty() && input.dropped.empty();
    rounds_owed_ = std::max(rounds_owed_ - 1, 0);
    const bool had_work = workbench_.has_work(); // a broken edit draws nothing, but its message must be laid out
    const bool drew = only_widgets || workbench_.update(input, window_.size());
    quiet_frames_ = had_work || drew || input.any || workbench_.has_work() ? 0 : quiet_frames_ + 1;
    if (const std::string title = workbench_.title(); std::exchange(title_, title) != title)
        window_.set_title("lamina - " + title);
    passes_.record(workbench_);

    workbench_.inspector.is_on = false; // unless its tab is open
    if (shown && workbench_.subject() != nullptr) {
        const vec2 room = from(ImGui::GetIO().DisplaySize) - 2 * margin();
        const float width = is_wide_ ? std::clamp(room.x, em(32), em(64)) : em(32);
        ImGui::SetNextWindowPos({margin(), margin()}, ImGuiCond_FirstUseEver);
        ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room.y, em(4))});
        if (ImGui::Begin("lamina", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
            show_header();
            if (auto* demo = dynamic_cast<DemoSubject*>(workbench_.subject())) show_demo(*demo->demo);
            if (workbench_.scene() != nullptr) show_tabs();
        }
        ImGui::End();
    }
    show_wipe(workbench_.comparison);
    show_messages();
    workbench_.show(gl::Framebuffer::window(window_.size()));
    window_.end_frame();
    return true;
}

void Panel::show_header() {
    std::vector<std::string> demos;
    for (const DemoType& demo : demo_types())
        demos.push_back(demo.name);
    ImGui::SetNextItemWidth(em(13));
    if (const auto picked = pick("##demo", title_, demos)) workbench_.take_file(*picked);
    ImGui::SameLine();
    if (const auto chosen = chooser_.show()) workbench_.take_file(*chosen);
    if (workbench_.scene() != nullptr) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        if (const auto picked = pick("##pipeline", workbench_.scene()->pipeline.name, pipeline_choices(workbench_)))
            workbench_.choose_pipeline(*picked);
    }
    show_toolbar(workbench_);

    const double ms = workbench_.frame_time().frame_ms;
    ImGui::AlignTextToFramePadding();
    const std::string rate = workbench_.is_still() ? "still" : ms_text(1000 / ms) + " fps";
    ImGui::TextColored(accent, "%s", ms == 0 ? "still" : fmt::format("{} ms, {}", ms_text(ms), rate).c_str());
    tooltip("The time to draw a frame, without the panel and the wait for vsync.\n" + gl::driver().description());
    ImGui::SameLine(em(12));
    const double seconds = workbench_.time().value_or(0);
    ImGui::TextDisabled(std::abs(seconds) < 1000 ? "%.2f s" : "%.0f s", seconds);
    ImGui::SameLine(em(17.2f));
    ImGui::Checkbox("keep drawing", &workbench_.keeps_drawing);
    tooltip("Otherwise a picture in which nothing changes is not drawn again");
    ImGui::SameLine();
    if (bool vsync = window_.has_vsync(); ImGui::Checkbox("vsync", &vsync)) window_.set_vsync(vsync);
    tooltip("Wait for the monitor after each frame");
    if (workbench_.scene() == nullptr || workbench_.scene()->pipeline.presets.empty()) return;
    const std::string quality = workbench_.options().quality;
    ImGui::SetNextItemWidth(em(7));
    if (const auto picked = pick("quality", quality.empty() ? qualities.back() : quality, qualities))
        workbench_.choose_quality(*picked);
    ImGui::SameLine(em(14));
    constexpr dvec2 scales(0.25, 1);
    ImGui::SetNextItemWidth(em(10));
    ImGui::SliderScalar("scale", ImGuiDataType_Double, &workbench_.scale, &scales.x, &scales.y, "%.2f",
                        ImGuiSliderFlags_AlwaysClamp);
}

void Panel::show_tabs() {
    if (!ImGui::BeginTabBar("tabs")) return;
    const auto tab = [](const char* name, bool go_there, const std::function<void()>& show) {
        if (!ImGui::BeginTabItem(name, nullptr, go_there ? ImGuiTabItemFlags_SetSelected : 0)) return false;
        show();
        ImGui::EndTabItem();
        return true;
    };
    const bool to_comparison = std::exchange(go_to_comparison_, false);
    tab("passes", false, [&] {
        show_controls(*workbench_.scene());
        go_to_comparison_ = passes_.show(workbench_);
    });
    tab("compare", to_comparison, [&] { show_comparison(workbench_); });
    workbench_.inspector.is_on = tab("inspect", false, [&] { show_inspector(workbench_); });
    is_wide_ = tab("graph", false, [&] {
        if (workbench_.has_plan()) show_graph(workbench_.scene()->renderer);
    });
    tab("camera", false, [&] { show_camera(workbench_); });
    tab("bench", false, [&] { show_benchmark(workbench_); });
    ImGui::EndTabBar();
}

// Along the bottom, also while the rest is hidden.
void Panel::show_messages() {
    const std::string error = workbench_.error();
    const std::string notice = workbench_.notice();
    if (error.empty() && notice.empty()) return;
    const vec2 corner = from(ImGui::GetIO().DisplaySize) - margin();
    const float beside = corner.x - em(32) - 2 * margin();
    const float width = shown && beside > em(14) ? beside : corner.x - margin();
    ImGui::SetNextWindowPos(im(corner), ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {width, corner.y / 3});
    ImGui::Begin("messages", nullptr,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(width - em(2));
    if (!error.empty()) ImGui::TextColored(alarm, "%s", error.c_str());
    if (!notice.empty()) text(notice);
    ImGui::PopTextWrapPos();
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workbench_.dismiss_error();
    ImGui::End();
}

} // namespace lamina
