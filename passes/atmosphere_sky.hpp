#pragma once

#include <lamina/scene/outdoors.hpp>
#include <lamina/scene/panorama.hpp>

#include <memory>

// The Earth's air, with the coefficients of Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique", 2020. They are per metre at sea level.
namespace lamina {

inline constexpr vec3 rayleigh_scattering{5.802e-6f, 13.558e-6f, 33.1e-6f};
inline constexpr float mie_scattering = 3.996e-6f;

struct Sky {
    vec3 to_sun;
    vec3 to_light;                            // the sun, or by night the moon
    vec3 light;                               // its illuminance on the ground
    std::shared_ptr<const Panorama> panorama; // without their discs
};

// A sky is made for a sun of so many lux, whatever the atmosphere's is, and scaled when it is used.
inline constexpr float usual_sun = 6;

Sky sky_of(const Atmosphere& atmosphere);

} // namespace lamina
