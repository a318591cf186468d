#include <lamina/io/scene_file/outdoors.hpp>

namespace lamina::scene_file {

Water water_of(const Value& table) {
    Water water;
    read_table(table, {{"level", into(water.level, {})},
                       {"color", into_color(water.color, share)},
                       {"attenuation_color", into_color(water.attenuation_color, share)},
                       {"attenuation_distance", into(water.attenuation_distance, positive)},
                       {"wave_height", into(water.wave_height, not_negative)},
                       {"wave_length", into(water.wave_length, positive)},
                       {"foam", into(water.foam, not_negative)}});
    return water;
}

Atmosphere atmosphere_of(const Value& table) {
    Atmosphere air;
    read_table(table, {{"hour", into(air.hour, {0, 24})},
                       {"latitude", into_radians(air.latitude, {-90, 90})},
                       {"north", into_radians(air.north, {-360, 360})},
                       {"sun", into(air.sun, positive)},
                       {"haze", into(air.haze, {0, 1000})},
                       {"fog", into(air.fog, not_negative)},
                       {"fog_height", into(air.fog_height, positive)}});
    return air;
}

Clouds clouds_of(const Value& table) {
    Clouds clouds;
    read_table(table, {{"cover", into(clouds.cover, share)},
                       {"height", into(clouds.height, positive)},
                       {"wind", [&](const Value& value) { clouds.wind = pair_of(value, {}); }}});
    return clouds;
}

} // namespace lamina::scene_file
