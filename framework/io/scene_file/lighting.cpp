#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/io/references.hpp>
#include <lamina/io/scene_file/lighting.hpp>
#include <lamina/io/scene_file/stock.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>
#include <array>

namespace lamina::scene_file {
namespace {

LightKind kind_of(const Value& value) {
    constexpr std::array kinds{LightKind::directional, LightKind::directional, LightKind::point, LightKind::spot};
    return kinds[choice_of(value, {"sun", "directional", "point", "spot"})];
}

Orbit orbit_of(const Value& table) {
    Orbit orbit{.speed = glm::radians(30.f)};
    const auto circle = [&](const Value& value) {
        const vec2 radius = pair_of(value, not_negative);
        orbit.u = {radius.x, 0, 0};
        orbit.v = {0, 0, radius.y};
    };
    read_table(table, {{"radius", circle},
                       {"u", into(orbit.u)},
                       {"v", into(orbit.v)},
                       {"speed", into_radians(orbit.speed, {})},
                       {"phase", into_radians(orbit.phase, {})}});
    refuse_both(table, "radius", "u");
    refuse_both(table, "radius", "v");
    return orbit;
}

// A key that would do nothing is more likely a mistake in `kind`.
void refuse_idle_keys(const Value& table, LightKind kind) {
    const auto refuse = [&](std::initializer_list<const char*> keys) {
        for (const char* key : keys)
            if (const Value* value = table.find(key))
                throw error_at(*value, "a {} light has none", plain_name(table.find("kind")->text));
    };
    if (kind != LightKind::spot) refuse({"inner_cone", "outer_cone"});
    if (kind == LightKind::point) refuse({"direction", "target"});
    if (kind == LightKind::directional) refuse({"range", "bulb_radius", "orbit"});
    if (kind == LightKind::directional && table.find("target") == nullptr) refuse({"position", "positions"});
}

Light light_of(const Value& table) {
    Light light;
    read_table(table, {{"kind", [&](const Value& value) { light.kind = kind_of(value); }},
                       {"color", into_color(light.color, not_negative)},
                       {"intensity", into(light.intensity, not_negative)},
                       {"position"},
                       {"positions"},
                       {"direction", into(light.direction)},
                       {"target"},
                       {"range", into(light.range, not_negative)},
                       {"inner_cone", into_radians(light.inner_cone, {0, 90})},
                       {"outer_cone", into_radians(light.outer_cone, {positive.low, 90})},
                       {"at_night", into(light.at_night)},
                       {"bulb_radius", into(light.bulb_radius, not_negative)},
                       {"orbit", [&](const Value& value) { light.orbit = orbit_of(value); }},
                       {"shadows", [&](const Value& value) { light.shadows = flag_of(value); }}});
    if (table.find("kind") == nullptr) throw error_at(table, "each needs a 'kind': sun, point or spot");
    refuse_idle_keys(table, light.kind);
    refuse_both(table, "direction", "target");
    if (light.inner_cone > light.outer_cone) throw error_at(*table.find("inner_cone"), "it is wider than outer_cone");
    return light;
}

void read_source(Scene& scene, const Value& source, const Path& folder) {
    if (source.kind == Value::Kind::list || trim(source.text).starts_with('#')) {
        scene.environment = color_of(source, not_negative);
        return;
    }
    const std::string text = text_of(source);
    if (const auto stock = stock_panoramas().find(plain_name(text)); stock != stock_panoramas().end()) {
        const auto sun = std::ranges::find(scene.lights, LightKind::directional, &Light::kind);
        const vec3 to_sun = -(sun == scene.lights.end() ? daylight_sun() : *sun).direction;
        scene.panorama = std::make_shared<Panorama>(stock->second(to_sun));
        scene.environment = vec3(1);
        return;
    }
    const bool is_word =
        !text.empty() && plain_name(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    if (std::error_code error; is_word && !exists(folder / text, error)) {
        std::vector<std::string> names = names_of(stock_panoramas());
        names.insert(names.end(), {"sky", "none"});
        choice_of(source, names);
    }
    const std::optional<Path> file = find_reference(absolute(folder / "."), text);
    blaming(source, [&] { set_environment(scene, file && !is_word ? file->string() : text, folder); });
}

} // namespace

void add_lights(Scene& scene, const Value& list) {
    for (const Value& table : list_of(list)) {
        Light light = light_of(table);
        const Value* target = table.find("target");
        for (const dvec3 position : positions_in(table)) {
            light.position = position;
            light.direction = normalize(target != nullptr ? point_of(*target) - position : dvec3(light.direction));
            if (!is_finite(light.direction)) throw error_at(table, "this one points nowhere");
            scene.lights.push_back(light);
        }
    }
    blaming(list, [&] { validate(scene.lights); });
}

void read_environment(Scene& scene, const Value& value, const Path& folder) {
    if (value.kind != Value::Kind::table) return read_source(scene, value, folder);
    vec3 intensity(1);
    read_table(value, {{"source", [&](const Value& source) { read_source(scene, source, folder); }},
                       {"intensity", into_color(intensity, not_negative)}});
    if (value.find("source") == nullptr) set_environment(scene, "sky");
    scene.environment *= intensity;
}

} // namespace lamina::scene_file
