#include <lamina/base/text.hpp>
#include <lamina/graph/pass.hpp>

#include <algorithm>
#include <array>

namespace lamina {
namespace {

std::list<PassType>& registry() {
    static std::list<PassType> types;
    return types;
}

constexpr std::array stage_names{"surfaces",        "culling",  "shadows",        "geometry",
                                 "before_lighting", "lighting", "after_lighting", "camera_effects",
                                 "tone_mapping",    "display",  "diagnostics"};
static_assert(stage_names.size() == static_cast<size_t>(Stage::diagnostics) + 1);

} // namespace

std::string_view name_of(Stage stage) {
    return stage_names[static_cast<size_t>(stage)];
}

Stage stage_named(std::string_view name) {
    const auto* found = std::ranges::find(stage_names, plain_name(name));
    if (found == stage_names.end()) throw unknown_name("stage", name, {stage_names.begin(), stage_names.end()});
    return static_cast<Stage>(found - stage_names.begin());
}

const std::list<PassType>& pass_types() {
    return registry();
}

const PassType& pass_type(std::string_view name) {
    std::vector<std::string> known;
    for (const PassType& type : registry()) {
        if (type.name == plain_name(name)) return type;
        known.push_back(type.name);
    }
    throw unknown_name("pass", trim(name), known);
}

bool register_pass(PassType type) {
    type.name = plain_name(type.name);
    registry().remove_if([&](const PassType& other) { return other.name == type.name; });
    registry().push_back(std::move(type));
    registry().sort(
        [](const PassType& a, const PassType& b) { return std::tie(a.stage, a.name) < std::tie(b.stage, b.name); });
    return true;
}

} // namespace lamina
