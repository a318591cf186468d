#pragma once

#include <lamina/scene/mount.hpp>

#include <optional>

namespace lamina {

enum class LightKind { directional, point, spot };

// An ellipse around a light's position: the offset is u cos(a) + v sin(a), with a = phase + speed * time.
struct Orbit {
    vec3 u{0};
    vec3 v{0};
    float speed = 0; // radians a second
    float phase = 0;
};

// As in glTF's KHR_lights_punctual. Lamina calls directional lights suns, and point and spot lights lamps.
struct Light {
    LightKind kind = LightKind::point;
    vec3 color{1};
    float intensity = 1; // lux for a sun, candela for a lamp
    dvec3 position{0};
    vec3 direction{0, -1, 0}; // the way the light travels
    float range = 0;          // 0 reaches as far as it can be seen
    float inner_cone = 0;     // radians from the axis
    float outer_cone = pi / 4;
    float bulb_radius = 0; // above 0, the `bulbs` pass shows the lamp itself
    Orbit orbit;
    std::optional<bool> shadows; // if not given, suns cast them and lamps don't
    std::optional<Mount> mount;
    bool at_night = false; // under an atmosphere, it is dark until the sun sets

    bool casts_shadows() const { return shadows.value_or(kind == LightKind::directional); }
    bool moves() const { return mount || orbit.u != vec3(0) || orbit.v != vec3(0); }

    dvec3 position_at(double time) const {
        if (!moves()) return position;
        const double angle = orbit.phase + orbit.speed * time;
        return position + dvec3(orbit.u) * std::cos(angle) + dvec3(orbit.v) * std::sin(angle);
    }
};

} // namespace lamina
