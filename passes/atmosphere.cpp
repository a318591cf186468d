// The sky and the sun's colour follow from the time of day, by Rayleigh and Mie scattering. The same air, and a fog
// that thins with height, lie between the eye and every surface: Beer's law gives what they hide, and they add the
// light that they scatter. Rays marched through the shadow cascades say how much of that air the sun reaches.
#include "atmosphere_sky.hpp"

#include <lamina/graph/pass.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Against the sky that was made. Daylight must show beside the scene's own lights, be they of 3 lux or of 100,000. The
// moon must not drown the lamps, so it is never brighter than the real one.
float strength_of(const Atmosphere& air, const Scene& scene, float sun_height) {
    constexpr float of_the_full_moon = 15;
    const float by_day =
        air.sun > 0 ? air.sun / usual_sun : std::max(scene.at_rest.day_lux / daylight_sun().intensity, 1.f);
    return by_day * std::pow(std::min(of_the_full_moon / by_day, 1.f), glm::smoothstep(0.f, -0.2f, sun_height));
}

struct Air : Pass {
    Override hour{this, "hour", {0, 24, 24}, "The time of day. Setting this gives any scene a sky"};
    Override lux{this, "sun", {0, 100}, "The sun's lux above the air; 0 suits the scene's lights"};
    Override haze{this, "haze", {0, 20, 1000}, "Times the aerosols of a clear day"};
    Override fog{this, "fog", {0, 0.02f}, "The fog's extinction per metre, at its foot"};
    Param<int> shaft_steps{
        this, "shaft_steps", 12, {0, 48, 256}, "Along each ray through the shadows; 0 for no shafts"};

    std::optional<Atmosphere> air; // of this frame
    std::optional<Atmosphere> made_for;
    Sky sky;
    float strength = 1; // of this frame's sky, against the one that was made

    void adjust(Frame& frame) override {
        air = frame.scene.atmosphere;
        if (!air && !hour.is_set()) return;
        if (!air) air.emplace();
        hour.apply_to(air->hour);
        haze.apply_to(air->haze);
        fog.apply_to(air->fog);
        lux.apply_to(air->sun);
        Atmosphere of_sky = *air;
        of_sky.fog = of_sky.sun = 0;
        if (std::exchange(made_for, of_sky) != of_sky) sky = sky_of(*air);
        strength = strength_of(*air, frame.scene, sky.to_sun.y);

        std::vector<Light> lights = frame.scene.lights;
        auto sun = std::ranges::find(lights, LightKind::directional, &Light::kind);
        if (sun == lights.end()) sun = lights.insert(sun, {.kind = LightKind::directional});
        *sun = {.kind = LightKind::directional,
                .color = sky.light,
                .intensity = strength,
                .direction = -sky.to_light,
                .shadows = sun->shadows};
        std::rotate(lights.begin(), sun, sun + 1);
        for (Light& light : lights)
            if (light.at_night) light.intensity *= glm::smoothstep(0.04f, -0.04f, sky.to_sun.y);
        frame.relight(lights, vec3(strength), sky.panorama);
    }

    // Gives a step or a hook what atmosphere.glsl needs.
    Step& in_the_air(Step& step, const Frame& frame) const {
        const std::optional<Water>& water = frame.water ? frame.water : frame.scene.water;
        const double foot = water ? water->level - frame.origin.y : frame.bounds.low.y;
        return step.set("air_rayleigh", rayleigh_scattering)
            .set("air_mie", mie_scattering * air->haze)
            .set("fog_shape", vec3(air->fog, 1 / air->fog_height, foot))
            .set("air_to_light", sky.to_light)
            .set("air_light", sky.light * (strength * frame.base_exposure));
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (!air) return;
        if (shaft_steps > 0 && air->fog > 0 && graph.hooks_define("SHADOWED_SUNS")) {
            in_the_air(graph.fullscreen("atmosphere_shafts.frag").lit(false), frame)
                .reads("depth")
                .writes("shafts_noisy", Format::R8, Size::divided_by(4));
            graph.fullscreen("atmosphere_blur.frag")
                .reads("shafts_noisy")
                .writes("shafts", Format::R8, Size::divided_by(4));
        }
        in_the_air(graph.hook(HookPoint::radiance, "atmosphere_between.glsl"), frame).reads_optional("shafts");
        in_the_air(graph.hook(HookPoint::background, "atmosphere_beyond.glsl"), frame)
            .reads_optional("shafts")
            .set("night", glm::smoothstep(-0.08f, -0.25f, sky.to_sun.y));
    }
};
LAMINA_PASS(Air, "atmosphere", Stage::before_lighting,
            "A sky for the time of day, aerial perspective, height fog and light shafts");

} // namespace
} // namespace lamina
