// The plan as a chart: a column for each step, and for each resource a bar from its first step to its last.
#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/plan_text.hpp>

#include <algorithm>

namespace lamina::panel {
namespace {

constexpr int label_rows = 5; // passes' names take turns between these

struct Chart {
    const Plan& plan;
    const std::vector<StepLayout>& layouts;
    ImDrawList& canvas;
    std::vector<size_t> shown; // the resource of each row
    vec2 corner;               // of the first cell
    vec2 cell;

    ImVec2 at(double step, double row) const { return im(floor(corner + cell * vec2(step, row))); }
    const StepLayout& layout(size_t step) const { return layouts[plan.steps[step].step]; }
    double steps() const { return static_cast<double>(plan.steps.size()); }
    double rows() const { return static_cast<double>(shown.size()); }
    double row_of(size_t resource) const {
        return static_cast<double>(std::ranges::find(shown, resource) - shown.begin());
    }

    void draw_passes() const {
        for (size_t first = 0, band = 0; first < plan.steps.size(); ++band) {
            size_t end = first;
            while (end < plan.steps.size() && layout(end).pass == layout(first).pass)
                ++end;
            const double row = static_cast<double>(band % label_rows) - label_rows;
            const auto left = static_cast<double>(std::exchange(first, end));
            canvas.AddRectFilled(at(left, row + 1), at(static_cast<double>(end), rows()),
                                 faded({1, 1, 1, 1}, band % 2 == 0 ? 0.08f : 0.03f));
            canvas.AddText(at(left, row), faded(accent, 1), layout(end - 1).pass.c_str());
        }
    }

    void draw_resource(size_t index) const {
        const Plan::Resource& resource = plan.resources[index];
        const double row = row_of(index);
        const float hue = glm::fract(0.38f * static_cast<float>(resource.texture.value_or(0)));
        const ImVec4 color = ImColor::HSV(hue, resource.texture ? 0.55f : 0, resource.texture ? 0.9f : 0.6f);
        if (resource.kept || resource.has_history)
            canvas.AddRectFilled(at(0, row + 0.4), at(steps(), row + 0.6), faded(color, 0.5f));
        const double end = std::min(static_cast<double>(resource.last + 1), steps());
        canvas.AddRectFilled(at(static_cast<double>(resource.first), row + 0.12), at(end, row + 0.92),
                             faded(color, 0.8f), 3);
        canvas.AddText({corner.x - em(12.5f), at(0, row).y}, ImGui::GetColorU32(ImGuiCol_Text),
                       resource.name.substr(0, 22).c_str());
        if (bytes_of(resource) > 0)
            canvas.AddText(at(steps(), row), ImGui::GetColorU32(ImGuiCol_TextDisabled),
                           fmt::format("{:>9}", byte_count(bytes_of(resource))).c_str());
    }

    void draw_uses(size_t step) const {
        const auto dots = [&](const std::vector<size_t>& resources, ImU32 color) {
            for (const size_t resource : resources)
                if (row_of(resource) < rows())
                    canvas.AddCircleFilled(at(static_cast<double>(step) + 0.5, row_of(resource) + 0.55), em(0.22f),
                                           color);
        };
        dots(reads_of(plan.steps[step]), IM_COL32_BLACK);
        dots(writes_of(plan.steps[step]), IM_COL32_WHITE);
    }

    std::string describe(vec2 point) const {
        const ivec2 place = floor((point - corner) / cell);
        std::vector<std::string> lines;
        if (place.x >= 0 && place.x < steps()) {
            const auto step = static_cast<size_t>(place.x);
            lines.push_back(fmt::format("{} {}: {}\nreads {}\nwrites {}", step + 1, layout(step).pass,
                                        label_of(layout(step)), names_of(plan, reads_of(plan.steps[step])),
                                        names_of(plan, writes_of(plan.steps[step]))));
        }
        if (place.y >= 0 && place.y < rows()) {
            const Plan::Resource& resource = plan.resources[shown[static_cast<size_t>(place.y)]];
            lines.push_back(fmt::format("{}: {}", resource.name, shape_text(resource)));
        }
        return join(lines, "\n\n");
    }
};

} // namespace

void show_graph(const Renderer& renderer) {
    const Plan& plan = renderer.plan();
    const PlanMemory memory = memory_of(plan);
    text(fmt::format("{} steps. {} textures take {}; without sharing, {}.", plan.steps.size(), plan.textures.size(),
                     byte_count(memory.textures), byte_count(memory.unshared)));
    faint("White writes and black reads. Bars of one colour share a texture, and a thin one lasts between frames.");

    const vec2 corner = from(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const vec2 cell((width - em(18)) / static_cast<float>(plan.steps.size()), em(1));
    std::vector<size_t> shown;
    for (size_t resource = 0; resource < plan.resources.size(); ++resource)
        if (plan.resources[resource].kind != ResourceKind::draw_list) shown.push_back(resource);
    const Chart chart{
        plan, renderer.layouts(), *ImGui::GetWindowDrawList(), shown, corner + vec2(em(12.5f), label_rows * cell.y),
        cell};
    chart.draw_passes();
    for (const size_t resource : shown)
        chart.draw_resource(resource);
    for (size_t step = 0; step < plan.steps.size(); ++step)
        chart.draw_uses(step);
    ImGui::Dummy({width, cell.y * static_cast<float>(shown.size() + label_rows)});
    tooltip(chart.describe(from(ImGui::GetIO().MousePos)));
}

} // namespace lamina::panel
