#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>

namespace lamina::panel {
namespace {

ImU32 color_of(size_t line, int alpha = 255) {
    const ivec3 color = series_color(line);
    return IM_COL32(color.r, color.g, color.b, alpha);
}

// The rectangle inside a plot's labels.
struct Canvas {
    vec2 origin; // bottom left
    vec2 size;
    ImDrawList& list;

    ImVec2 at(double x, double y) const { return im(origin + size * vec2(x, -y)); }

    // `anchor` is the point of the text, from 0 to 1, that lies on the place.
    void label(ImVec2 place, vec2 anchor, ImGuiCol color, const std::string& words) const {
        const vec2 corner = from(place) - anchor * from(ImGui::CalcTextSize(words.c_str()));
        list.AddText(im(floor(corner)), ImGui::GetColorU32(color), words.c_str());
    }
};

void draw_line(const Canvas& canvas, const Plot::Line& line, size_t number) {
    for (const Plot::Point* before = nullptr; const Plot::Point& point : line.points) {
        const ImVec2 place = canvas.at(point.x, point.y.value);
        if (before != nullptr) canvas.list.AddLine(canvas.at(before->x, before->y.value), place, color_of(number), 2);
        canvas.list.AddLine(canvas.at(point.x, point.y.low), canvas.at(point.x, point.y.high), color_of(number, 80),
                            em(0.7f));
        canvas.list.AddCircleFilled(place, em(0.25f), color_of(number));
        if (distance(from(ImGui::GetMousePos()), from(place)) < em(0.6f)) tooltip(point.label);
        before = &point;
    }
}

void show_plot(const Plot& plot) {
    for (size_t number = 0; const Plot::Line& line : plot.lines) {
        ImGui::TextColored(ImColor(color_of(number++)), "%s", line.pipeline.c_str());
        ImGui::SameLine();
    }
    ImGui::TextDisabled(plot.is_of_gpu_time ? " GPU ms by added lights" : " ms against added lights");
    const vec2 room(ImGui::GetContentRegionAvail().x, em(17));
    const Canvas canvas{from(ImGui::GetCursorScreenPos()) + vec2(em(3), room.y - em(1.6f)),
                        room - vec2(em(3.8f), em(2.4f)), *ImGui::GetWindowDrawList()};
    ImGui::Dummy(im(room));
    for (const Plot::Mark& tick : plot.y_ticks) {
        canvas.list.AddLine(canvas.at(0, tick.place), canvas.at(1, tick.place), IM_COL32(255, 255, 255, 28));
        canvas.label(canvas.at(-0.015, tick.place), {1, 0.5f}, ImGuiCol_TextDisabled, tick.label);
    }
    for (const Plot::Mark& tick : plot.x_ticks)
        canvas.label(canvas.at(tick.place, 0), {0.5f, -0.3f}, ImGuiCol_TextDisabled, tick.label);
    for (size_t number = 0; const Plot::Line& line : plot.lines)
        draw_line(canvas, line, number++);
    for (float row = 0; const Plot::Mark& mark : plot.crossovers) {
        canvas.list.AddLine(canvas.at(mark.place, 0), canvas.at(mark.place, 1), IM_COL32(255, 255, 255, 130));
        canvas.label(canvas.at(mark.place, 1), {mark.place > 0.5 ? 1.02f : -0.02f, -row++}, ImGuiCol_Text, mark.label);
    }
}

void show_start(Workbench& workbench) {
    if (button("start", "Keeps this view, and these switches and parameters, until it is done"))
        workbench.benchmark.start(*workbench.scene(), workbench.title());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(9));
    ImGui::SliderFloat("a count", &workbench.benchmark.budget, 1, 60, "%.0f seconds",
                       ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
    tooltip("The budget for each count of lights. More frames settle closer races.");
    if (workbench.benchmark.result().cells.empty()) return;
    ImGui::SameLine();
    if (button("save report", "As a page, with the passes' times and the pictures")) workbench.save_report();
}

} // namespace

void show_benchmark(Workbench& workbench) {
    ViewBenchmark& benchmark = workbench.benchmark;
    if (benchmark.is_running()) {
        const auto [title, done] = benchmark.progress();
        if (button("stop", "Keeps what is finished")) benchmark.stop();
        ImGui::SameLine();
        ImGui::ProgressBar(done, {-1, 0}, title.c_str());
    } else {
        show_start(workbench);
    }
    if (benchmark.result().cells.empty())
        return faint("Times the pipelines in turns on this view, with 0 to 4096 lights added, as `lamina bench` does.");
    faint(benchmark.result().cells.front().at.text(Axis::lights));
    show_plot(benchmark.plot());
    for (const std::string& sentence : benchmark.sentences())
        ImGui::TextWrapped("%s", sentence.c_str());
    for (const std::string& remark : remarks_on(benchmark.result()))
        faint(remark);
}

} // namespace lamina::panel
