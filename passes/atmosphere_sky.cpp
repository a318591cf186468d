#include "atmosphere_sky.hpp"

#include <lamina/base/parallel.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina {
namespace {

constexpr double ground = 6360e3; // radii
constexpr double top = 6460e3;
constexpr dvec3 observer(0, ground + 50, 0);
constexpr float mie_asymmetry = 0.8f;
constexpr float mie_albedo = 0.9f;
constexpr vec3 ozone_absorption{0.65e-6f, 1.881e-6f, 0.085e-6f};
constexpr float ground_albedo = 0.15f;

// Far above the real 1/400,000, as in a film, so that lamps and the moon share one exposure.
constexpr vec3 moon_share{0.002f, 0.0032f, 0.006f};

struct Air {
    vec3 rayleigh;
    float mie;
    vec3 extinction;

    Air(dvec3 point, float haze) {
        const auto height = static_cast<float>(std::max(length(point) - ground, 0.0));
        rayleigh = rayleigh_scattering * std::exp(-height / 8000);
        mie = mie_scattering * haze * std::exp(-height / 1200);
        extinction =
            rayleigh + mie / mie_albedo + ozone_absorption * std::max(1 - std::abs(height - 25e3f) / 15e3f, 0.f);
    }
};

// Calls `piece(air, point, length)` along a ray until it leaves the air or meets the ground, in steps that grow.
template <class Piece>
void march(dvec3 from, dvec3 direction, float haze, int steps, Piece piece) {
    const double along = dot(from, direction);
    const double to_ground = square(along) - dot(from, from) + square(ground);
    const double end = along < 0 && to_ground > 0 ? -along - std::sqrt(to_ground)
                                                  : -along + std::sqrt(square(along) - dot(from, from) + square(top));
    for (int step = 0; step < steps; ++step) {
        const dvec2 ends = end * square(dvec2(step, step + 1) / double(steps));
        const dvec3 point = from + direction * (ends.x + ends.y) / 2.0;
        piece(Air(point, haze), point, static_cast<float>(ends.y - ends.x));
    }
}

// The share of a light outside the air that reaches a point. It sets over a degree, and not at once.
vec3 transmittance(dvec3 point, dvec3 to_light, float haze, int steps) {
    const dvec3 up = normalize(point);
    const double horizon = -std::sqrt(std::max(1 - square(ground) / dot(point, point), 0.0));
    const double above = dot(up, to_light) - horizon;
    if (above < -0.01) return vec3(0);
    vec3 depth(0);
    march(point, normalize(to_light + up * std::max(1e-3 - above, 0.0)), haze, steps,
          [&](const Air& air, dvec3, float length) { depth += air.extinction * length; });
    return exp(-depth) * static_cast<float>(glm::smoothstep(-0.01, 0.01, above));
}

// Light from a source of 1 lux that is scattered into the ray. `again` is the radiance of what was scattered before.
vec3 scattered(dvec3 from, dvec3 direction, dvec3 to_light, float haze, vec3 again, vec3* share_scattered = nullptr) {
    const auto cosine = static_cast<float>(dot(direction, to_light));
    const float rayleigh_phase = 3 / (16 * pi) * (1 + square(cosine));
    const float mie_phase =
        (1 - square(mie_asymmetry)) / (4 * pi * std::pow(1 + square(mie_asymmetry) - 2 * mie_asymmetry * cosine, 1.5f));
    vec3 sum(0);
    vec3 passed(1);
    march(from, direction, haze, 20, [&](const Air& air, dvec3 point, float length) {
        const vec3 through = exp(-air.extinction * length);
        const vec3 weight = passed * (1.f - through) / air.extinction;
        sum +=
            weight * ((air.rayleigh * rayleigh_phase + air.mie * mie_phase) * transmittance(point, to_light, haze, 8) +
                      (air.rayleigh + air.mie) * again);
        if (share_scattered != nullptr) *share_scattered += weight * (air.rayleigh + air.mie);
        passed *= through;
    });
    return sum;
}

// All later scatterings, as a geometric series from the mean of the first around one point in the air.
vec3 later_scatterings(dvec3 to_light, float haze) {
    constexpr int directions = 48;
    const dvec3 point(0, ground + 4000, 0);
    vec3 first(0);
    vec3 share(0);
    for (int i = 0; i < directions; ++i) {
        const double y = 1 - 2 * (i + 0.5) / directions;
        first += scattered(point, turned({std::sqrt(1 - y * y), y, 0}, 2.39996 * i, {0, 1, 0}), to_light, haze, vec3(0),
                           &share);
    }
    const vec3 from_the_ground =
        transmittance(observer, to_light, haze, 16) * (ground_albedo / pi * std::max(float(to_light.y), 0.f));
    return (first / float(directions) + from_the_ground / 2.f) / (1.f - share / float(directions));
}

// The sky is the same on both sides of its light, and changes fastest near that and near the horizon.
class SkyTable {
public:
    SkyTable(dvec3 to_light, float haze) : heading_(std::atan2(to_light.z, to_light.x)) {
        const dvec3 in_plane(std::hypot(to_light.x, to_light.z), to_light.y, 0);
        const vec3 again = later_scatterings(in_plane, haze);
        parallel_for(area(size), [&](size_t index) {
            const dvec2 angles = square(dvec2(index % size.x, index / size.x) / dvec2(size - 1)) * dvec2(pi, pi / 2);
            const dvec3 direction(std::cos(angles.x) * std::cos(angles.y), std::sin(angles.y),
                                  std::sin(angles.x) * std::cos(angles.y));
            radiance_.pixels[index] = scattered(observer, direction, in_plane, haze, again);
        });
    }

    // Below the horizon, the ground shows through ever less air.
    vec3 at(vec3 direction) const {
        const double turn = std::abs(std::remainder(std::atan2(direction.z, direction.x) - heading_, 2 * pi));
        const vec2 place =
            min(sqrt(vec2(turn / pi, std::asin(glm::clamp(direction.y, 0.f, 1.f)) / (pi / 2))), 0.9999f) *
            vec2(size - 1);
        const auto row = [&](int y) {
            return mix(radiance_.at(int(place.x), y), radiance_.at(int(place.x) + 1, y), glm::fract(place.x));
        };
        const vec3 sky = mix(row(int(place.y)), row(int(place.y) + 1), glm::fract(place.y));
        return direction.y >= 0 ? sky
                                : mix(radiance_.at(size.x / 2, size.y / 2) * 0.4f, sky, std::exp(12 * direction.y));
    }

private:
    static constexpr ivec2 size{32, 40};
    double heading_;
    BasicImage<vec3> radiance_{size, std::vector<vec3>(area(size))};
};

} // namespace

Sky sky_of(const Atmosphere& atmosphere) {
    const auto overhead_at = [&](double hour) {
        const double angle = glm::radians(15 * (hour - 12));
        const dvec3 facing_north(-std::sin(angle), std::cos(angle) * std::cos(atmosphere.latitude),
                                 std::cos(angle) * std::sin(atmosphere.latitude));
        return turned(facing_north, -atmosphere.north, {0, 1, 0});
    };
    const dvec3 to_sun = overhead_at(atmosphere.hour);
    const dvec3 to_moon = overhead_at(16); // it stays put, high over the sunset
    const vec3 moon = moon_share * usual_sun * static_cast<float>(glm::smoothstep(0.05, -0.1, to_sun.y));
    const SkyTable by_day(to_sun, atmosphere.haze);
    const SkyTable by_night(to_moon, atmosphere.haze);

    const vec3 sunlight = transmittance(observer, to_sun, atmosphere.haze, 48) * usual_sun;
    const vec3 moonlight = transmittance(observer, to_moon, atmosphere.haze, 48) * moon;
    const bool is_day = largest(sunlight) > largest(moonlight);
    return {to_sun, is_day ? to_sun : to_moon, is_day ? sunlight : moonlight,
            std::make_shared<Panorama>(
                512, [&](vec3 direction) { return by_day.at(direction) * usual_sun + by_night.at(direction) * moon; })};
}

} // namespace lamina
