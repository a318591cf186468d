#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/graph/shader_pass.hpp>

#include <algorithm>

namespace lamina {

namespace {

bool is_taken(const std::string& name, Pipeline& pipeline) {
    return pipeline.find(name) != nullptr || name == own_pass ||
           std::ranges::count(pass_types(), name, &PassType::name) > 0;
}

} // namespace

Stage stage_after(Stage stage) {
    return stage == Stage::tone_mapping ? Stage::display : stage;
}

Pipeline::Slot* Pipeline::find(std::string_view pass) {
    const auto found = std::ranges::find(slots, plain_name(pass), &Slot::name);
    return found == slots.end() ? nullptr : &*found;
}

void Pipeline::append(const PassType& type) {
    if (find(type.name) != nullptr) throw Error("the pass '{}' is listed twice", type.name);
    slots.push_back({type.name, type.stage, type.description, type.make()});
}

Pipeline::Slot& Pipeline::insert(const PassType& type, std::string_view after) {
    Stage stage = type.stage;
    const auto named = std::ranges::find(slots, plain_name(after), &Slot::name);
    if (!after.empty()) stage = stage_after(named != slots.end() ? named->stage : pass_type(after).stage);
    auto place = std::ranges::find_if(slots, [&](const Slot& slot) { return slot.stage > stage; });
    if (named != slots.end()) place = std::next(named);
    place = slots.insert(place, {type.name, stage, type.description, type.make()});
    if (stage != Stage::display) return *place;
    const auto may_come_first = [](const Slot& slot) { return slot.alignment != Alignment::screen; };
    if (after.empty() && place->alignment == Alignment::scene)
        return *std::prev(std::stable_partition(slots.begin(), std::next(place), may_come_first));
    if (!after.empty() && !std::all_of(slots.begin(), place, may_come_first)) place->alignment = Alignment::screen;
    return *place;
}

void Pipeline::add(const AddedShader& shader) {
    const PassType type = shader_pass(std::filesystem::absolute(shader.file).string());
    if (is_taken(type.name, *this))
        throw Error("{}: there is a pass called '{}' already; rename the file", shader.file, type.name);
    if (type.stage == Stage::surfaces && !shader.after.empty() && find(shader.after) != nullptr &&
        find(shader.after)->stage != Stage::surfaces)
        throw Error("{}: hooks come before all drawing, so it cannot go after '{}'", shader.file, shader.after);
    insert(type, shader.after);
}

void Pipeline::add_shaders(const std::vector<ShaderSet>& sets) {
    for (const ShaderSet& files : sets) {
        if (files.empty()) throw Error("a set of shaders is empty");
        PassType type = mesh_shader_pass(files, shader_set_macro(shader_sets_.size()));
        shader_sets_.push_back(files);
        const std::string stem = type.name;
        for (int number = 2; is_taken(type.name, *this); ++number)
            type.name = fmt::format("{}_{}", stem, number);
        insert(type);
    }
}

Pipeline::Slot& Pipeline::find_or_insert(std::string_view pass) {
    if (Slot* slot = find(pass)) return *slot;
    require_known(pass);
    Slot& slot = insert(pass_type(pass));
    slot.enabled = false;
    return slot;
}

void Pipeline::prepare(Scene& scene) const {
    validate(scene);
    for (const Slot& slot : slots)
        if (const auto* preparing = dynamic_cast<const Preparing*>(slot.pass.get())) preparing->prepare(scene);
}

void Pipeline::enable(std::string_view pass) {
    find_or_insert(pass).enabled = true;
}

void Pipeline::disable(std::string_view pass) {
    require_known(pass);
    if (Slot* slot = find(pass)) slot->enabled = false;
}

void Pipeline::require_known(std::string_view pass) const {
    std::set<std::string> known;
    for (const PassType& type : pass_types())
        known.insert(type.name);
    for (const Slot& slot : slots)
        known.insert(slot.name);
    if (!known.contains(plain_name(pass))) throw unknown_name("pass", trim(pass), {known.begin(), known.end()});
}

void Pipeline::set(std::string_view key, std::string_view value) {
    const size_t dot = key.find('.');
    if (dot == std::string_view::npos) throw Error("'{}' is not PASS.PARAMETER", key);
    const Slot& slot = find_or_insert(key.substr(0, dot));
    at_place(trim(key), [&] { slot.pass->parameter(key.substr(dot + 1)).parse(value); });
}

} // namespace lamina
