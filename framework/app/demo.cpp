#include <lamina/app/demo.hpp>
#include <lamina/app/scene_file.hpp>
#include <lamina/base/text.hpp>

#include <algorithm>

namespace lamina {
namespace {

std::vector<DemoType>& registry() {
    static std::vector<DemoType> types;
    return types;
}

// Not before `main`, when files can't be read yet. A program's own demo of the same name stays.
bool register_builtin_scenes() {
    for (DemoType& scene : builtin_scenes())
        if (std::ranges::count(registry(), scene.name, &DemoType::name) == 0) register_demo(std::move(scene));
    return true;
}

} // namespace

const std::vector<DemoType>& demo_types() {
    [[maybe_unused]] static const bool registered = register_builtin_scenes();
    return registry();
}

const DemoType* find_demo(std::string_view name) {
    const auto found = std::ranges::find(demo_types(), plain_name(name), &DemoType::name);
    return found == demo_types().end() ? nullptr : &*found;
}

std::string default_input() {
    const auto own = std::ranges::find(demo_types(), false, &DemoType::built_in);
    return own == demo_types().end() ? showcase : own->name;
}

bool register_demo(DemoType type) {
    type.name = plain_name(type.name);
    std::erase_if(registry(), [&](const DemoType& other) { return other.name == type.name; });
    const auto place = std::ranges::lower_bound(registry(), type.name, {}, &DemoType::name);
    registry().insert(place, std::move(type));
    return true;
}

} // namespace lamina
