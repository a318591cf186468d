#pragma once

#include <lamina/base/math.hpp>

// What a scene has besides its meshes. Lengths are in metres.
namespace lamina {

// A sea without end.
struct Water {
    double level = 0;
    vec3 color{0.004f, 0.03f, 0.04f};           // the share of light that deep water scatters back
    vec3 attenuation_color{0.2f, 0.62f, 0.66f}; // of white light after `attenuation_distance`
    float attenuation_distance = 2;
    float wave_height = 0.15f; // from trough to crest
    float wave_length = 6;     // of the longest
    float foam = 0.25f;        // the depth up to which it lies along a shore
};

// The Earth's air at an equinox. It takes the place of the scene's environment and of its first sun.
struct Atmosphere {
    float hour = 15;        // solar time
    float latitude = 0.75f; // radians
    float north = 0;        // radians from -Z, towards +X
    float sun = 0;          // lux above the air; 0 is 6, or more beside stronger lights
    float haze = 1;         // times the aerosols of a clear day
    float fog = 0;          // its extinction per metre, at the water or the scene's lowest point
    float fog_height = 30;  // over which that falls to 1/e

    bool operator==(const Atmosphere&) const = default;
};

struct Clouds {
    float cover = 0.45f; // about the share of the sky
    float height = 1500;
    vec2 wind{25, 8}; // metres a second along x and z
};

// Throw on a number that is not finite, or a length that is not positive.
void validate(const Water& water);
void validate(const Atmosphere& atmosphere);
void validate(const Clouds& clouds);

// What the stencil holds for a pixel.
enum class SurfaceKind { nothing, solid, glossy, cut_out, skin, water };

} // namespace lamina
