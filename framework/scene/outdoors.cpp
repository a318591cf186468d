#include <lamina/base/error.hpp>
#include <lamina/scene/outdoors.hpp>

#include <algorithm>

namespace lamina {
namespace {

void require(const char* whose, std::initializer_list<double> finite, std::initializer_list<double> not_negative,
             std::initializer_list<double> positive) {
    const auto all = [](std::initializer_list<double> numbers, double least) {
        return std::ranges::all_of(numbers, [&](double number) { return number >= least && number < 1e18; });
    };
    if (!all(finite, -1e18) || !all(not_negative, 0) || !all(positive, 1e-18))
        throw Error("the {} has a number that is not finite, an amount below 0, or a length of 0", whose);
}

} // namespace

void validate(const Water& water) {
    require("water", {water.level},
            {water.wave_height, water.foam, -largest(-water.color), -largest(-water.attenuation_color)},
            {water.wave_length, water.attenuation_distance});
}

void validate(const Atmosphere& atmosphere) {
    require("atmosphere", {atmosphere.hour, atmosphere.latitude, atmosphere.north},
            {atmosphere.sun, atmosphere.haze, atmosphere.fog}, {atmosphere.fog_height});
}

void validate(const Clouds& clouds) {
    require("layer of clouds", {clouds.wind.x, clouds.wind.y}, {clouds.cover}, {clouds.height});
}

} // namespace lamina
