#include <lamina/app/panel/parts.hpp>
#include <lamina/app/panel/widgets.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/plan_text.hpp>

#include <algorithm>

namespace lamina::panel {
namespace {

// Textures are stored bottom up.
void add_image(ImDrawList& canvas, const gl::Texture& texture, vec2 corner, vec2 size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui takes OpenGL's name as a pointer
    canvas.AddImage(std::bit_cast<ImTextureID>(uint64_t{texture.id()}), im(corner), im(corner + size), {0, 1}, {1, 0});
}

std::string step_name(const Renderer& renderer, size_t index) {
    const StepLayout& step = renderer.layouts()[renderer.plan().steps[index].step];
    return fmt::format("{} {}: {}", index + 1, step.pass, label_of(step));
}

// They take the picture's place, so one at a time is on.
void show_views(Workbench& workbench) {
    Pipeline& pipeline = workbench.scene()->pipeline;
    std::vector<std::string> names{"picture"};
    std::string current = names.front();
    for (const PassType& type : pass_types()) {
        if (type.stage != Stage::diagnostics) continue;
        names.push_back(type.name);
        if (const Pipeline::Slot* slot = pipeline.find(type.name); slot != nullptr && slot->enabled)
            current = type.name;
    }
    ImGui::SetNextItemWidth(em(14));
    if (const auto picked = pick("view", current, names)) {
        for (const std::string& name : std::span(names).subspan(1))
            name == picked ? pipeline.enable(name) : pipeline.disable(name);
        workbench.inspector.choice = {};
    }
    ImGui::SameLine(em(24.5f));
    if (button("find NaN", "Names the first step of this frame that writes a NaN or an infinity")) workbench.find_nan();
    if (const Pipeline::Slot* slot = pipeline.find(current)) {
        faint(slot->description + ".");
        for (Parameter* parameter : slot->pass->parameters())
            edit(*parameter, parameter->name, workbench.scene()->scene_size());
    }
}

void show_choice(Inspector::Choice& choice, const Renderer& renderer) {
    std::set<std::string> written; // by steps that don't run too: choosing one makes them
    for (const StepLayout& step : renderer.layouts())
        for (const Write& write : step.writes)
            if (step.enabled) written.insert(write.resource);
    std::vector<std::string> names{"none"};
    names.insert(names.end(), written.begin(), written.end());
    ImGui::SetNextItemWidth(em(14));
    if (const auto picked = pick("resource", choice.resource.empty() ? "none" : choice.resource, names))
        choice = {picked == "none" ? "" : *picked};
    if (choice.resource.empty()) return;
    const int last = count_of(renderer.plan().steps) - 1;
    int step = std::min(choice.step, last);
    ImGui::SetNextItemWidth(em(24));
    if (ImGui::SliderInt("after", &step, 0, last, "", ImGuiSliderFlags_NoInput)) choice.step = step;
    ImGui::GetWindowDrawList()->AddText(im(from(ImGui::GetItemRectMin()) + from(ImGui::GetStyle().FramePadding)),
                                        IM_COL32_WHITE,
                                        step_name(renderer, static_cast<size_t>(step)).substr(0, 43).c_str());
}

void show_look(Inspector& inspector, const gl::TextureShape& shape) {
    Look& look = inspector.look;
    look.channel = pick_one(look.channel + 1, {"RGB", "R", "G", "B", "A"}) - 1;
    look.as = static_cast<Look::As>(
        pick_one(static_cast<int>(look.as), {"as stored", "light", "direction", "distance", "ids"}));
    ImGui::SetNextItemWidth(em(14));
    ImGui::DragFloat2("range", &look.range.x, std::max(std::abs(look.range.y - look.range.x), 1e-6f) / 200, 0, 0,
                      "%.4g", ImGuiSliderFlags_NoRoundToFormat);
    ImGui::SameLine();
    if (button("fit", "From the lowest value to the highest")) inspector.fit_range();
    const auto slider = [](const char* name, int& value, int count) {
        ImGui::SetNextItemWidth(em(14));
        if (count > 1) ImGui::SliderInt(name, &value, 0, count - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    };
    slider("mip", inspector.choice.slice.level, shape.levels);
    slider("layer", inspector.choice.slice.layer, shape.layers);
    slider("sample", look.sample, shape.samples);
}

// In place of the picture, with the value under the pointer.
void show_texture(Inspector& inspector, int channels) {
    const vec2 screen = from(ImGui::GetIO().DisplaySize);
    const gl::Texture* picture = inspector.picture(screen);
    if (picture == nullptr) return;
    const vec2 size = picture->shape().size;
    const vec2 corner(screen.x - size.x, std::floor((screen.y - size.y) / 2));
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    if (size != screen) canvas.AddRectFilled({0, 0}, im(screen), IM_COL32(24, 25, 30, 255));
    add_image(canvas, *picture, corner, size);

    const vec2 uv = (from(ImGui::GetIO().MousePos) + 0.5f - corner) / size;
    if (ImGui::GetIO().WantCaptureMouse || uv != clamp(uv, 0.f, 1.f)) return;
    const auto [texel, value] = inspector.texel_at(uv);
    std::string words = fmt::format("{}, {}", texel.x, texel.y);
    for (int channel = 0; channel < channels; ++channel)
        words += fmt::format("\n{} {:.{}g}", "RGBA"[channel], value[channel], glm::fract(value[channel]) == 0 ? 10 : 6);
    ImGui::SetTooltip("%s", words.c_str());
}

void show_thumbnails(Inspector& inspector, const Renderer& renderer) {
    constexpr int across = 3;
    const vec2 room(em(9.4f), em(9.4f) * 9 / 16);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int index = 0; const Inspector::Entry& entry : inspector.entries()) {
        if (!entry.thumbnail) continue;
        if (index % across > 0) ImGui::SameLine();
        ImGui::PushID(index++);
        const vec2 corner = from(ImGui::GetCursorScreenPos());
        const bool is_chosen = &entry == inspector.chosen();
        if (ImGui::InvisibleButton("", im(room + vec2(0, em(1.1f)))))
            inspector.choice =
                is_chosen ? Inspector::Choice{} : Inspector::Choice{entry.resource.name, static_cast<int>(entry.step)};
        tooltip(fmt::format("{} after step {}\n{}", entry.resource.name, step_name(renderer, entry.step),
                            shape_text(entry.resource)));
        const vec2 size = vec2(entry.thumbnail->shape().size) * room / vec2(Inspector::thumbnail_size);
        canvas.AddRectFilled(im(corner), im(corner + room), faded({1, 1, 1, 1}, 0.05f));
        add_image(canvas, *entry.thumbnail, corner + (room - size) / 2.f, size);
        for (const float gap : {1.f, 2.f}) // AddRect's argument for the thickness differs between ImGui's versions
            if (is_chosen) canvas.AddRect(im(corner - gap), im(corner + room + gap), faded(accent, 1));
        canvas.AddText(im(floor(corner + vec2(0, room.y))), ImGui::GetColorU32(ImGuiCol_TextDisabled),
                       fmt::format("{} {}", entry.step + 1, entry.resource.name).substr(0, 17).c_str());
        ImGui::PopID();
    }
}

} // namespace

void show_inspector(Workbench& workbench) {
    show_views(workbench);
    if (!workbench.has_plan()) return;
    Inspector& inspector = workbench.inspector;
    const Renderer& renderer = workbench.scene()->renderer;
    ImGui::Separator();
    show_choice(inspector.choice, renderer);
    if (const Inspector::Entry* entry = inspector.chosen()) {
        const Plan::Resource& resource = entry->resource;
        faint(fmt::format("{}, {}; written by step {}", shape_text(resource),
                          resource.texture ? byte_count(bytes_of(resource)) : entry->contents, entry->step + 1));
        if (resource.texture) show_look(inspector, resource.shape);
        show_texture(inspector, info(resource.shape.format).channels);
    } else if (!inspector.choice.resource.empty()) {
        faint("Nothing has written it by then.");
    }
    ImGui::Separator();
    const float below = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorScreenPos().y - em(1.6f);
    if (ImGui::BeginChild("thumbnails", {0, std::max(below, em(7))})) show_thumbnails(inspector, renderer);
    ImGui::EndChild();
}

} // namespace lamina::panel
