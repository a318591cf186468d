#include <lamina/app/demo.hpp>
#include <lamina/base/text.hpp>

#include <algorithm>

namespace lamina {
namespace {

std::vector<DemoType>& registry() {
    static std::vector<DemoType> types;
    return types;
}

} // namespace

const std::vector<DemoType>& demo_types() {
    return registry();
}

const DemoType* find_demo(std::string_view name) {
    const auto found = std::ranges::find(registry(), plain_name(name), &DemoType::name);
    return found == registry().end() ? nullptr : &*found;
}

bool register_demo(DemoType type) {
    type.name = plain_name(type.name);
    std::erase_if(registry(), [&](const DemoType& other) { return other.name == type.name; });
    const auto place = std::ranges::lower_bound(registry(), type.name, {}, &DemoType::name);
    registry().insert(place, std::move(type));
    return true;
}

} // namespace lamina
