#include <lamina/base/text.hpp>
#include <lamina/graph/pipeline.hpp>

#include <algorithm>

namespace lamina {

Pipeline::Slot* Pipeline::find(std::string_view pass) {
    const auto found = std::ranges::find(slots, plain_name(pass), &Slot::name);
    return found == slots.end() ? nullptr : &*found;
}

void Pipeline::append(const PassType& type) {
    if (find(type.name) != nullptr) throw Error("the pass '{}' is listed twice", type.name);
    slots.push_back({type.name, type.stage, type.description, type.make()});
}

Pipeline::Slot& Pipeline::find_or_insert(std::string_view pass) {
    if (Slot* slot = find(pass)) return *slot;
    const PassType& type = pass_type(pass);
    const auto later = std::ranges::find_if(slots, [&](const Slot& slot) { return slot.stage > type.stage; });
    return *slots.insert(later, {type.name, type.stage, type.description, type.make(), false});
}

void Pipeline::prepare(Scene& scene) const {
    validate(scene);
    for (const Slot& slot : slots)
        slot.pass->prepare(scene);
}

void Pipeline::enable(std::string_view pass) {
    find_or_insert(pass).enabled = true;
}

void Pipeline::disable(std::string_view pass) {
    if (Slot* slot = find(pass))
        slot->enabled = false;
    else
        pass_type(pass); // a misspelt name is still an error
}

void Pipeline::set(std::string_view key, std::string_view value) {
    const size_t dot = key.find('.');
    if (dot == std::string_view::npos) throw Error("'{}' is not PASS.PARAMETER", key);
    const Slot& slot = find_or_insert(key.substr(0, dot));
    at_place(trim(key), [&] { slot.pass->parameter(key.substr(dot + 1)).parse(value); });
}

} // namespace lamina
