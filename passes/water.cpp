// A sea of waves that run at the speeds of deep water. They are summed into a small repeating texture, which raises a
// tessellated disc around the camera and gives each pixel its normal. The surface is lit like any other. Below it the
// picture so far shows, bent by the waves and absorbed with depth by Beer's law, and foam lies where it is shallow.
#include <lamina/base/random.hpp>
#include <lamina/graph/pass.hpp>

namespace lamina {
namespace {

constexpr int wave_count = 28;
constexpr int map_size = 128;
constexpr float waves_across = 3; // of the longest, in the map
constexpr ivec2 disc(16, 3);      // patches around and outwards
constexpr double gravity = 9.81;

// Whole cycles across the map each way, a share of the height, and the phase.
std::vector<vec4> waves_at(double time, float map_width) {
    Random random(7);
    std::vector<vec4> waves;
    float variance = 0;
    for (int index = 0; index < wave_count; ++index) {
        const float frequency = waves_across * std::pow(7.f, static_cast<float>(index) / wave_count);
        const float heading = 0.6f + random.between(-1.3f, 1.3f);
        const vec2 cycles = round(frequency * vec2(std::cos(heading), std::sin(heading)));
        const double turning = std::sqrt(gravity * 2 * pi * length(cycles) / map_width);
        const double phase = std::fmod(random.between(0, 2 * pi) - turning * time, 2 * std::numbers::pi);
        variance += square(waves.emplace_back(cycles, std::pow(length(cycles), -1.2f), phase).z) / 2;
    }
    for (vec4& wave : waves)
        wave.z /= 4 * std::sqrt(variance); // a sea's significant height is four standard deviations
    return waves;
}

// The usual waves would wash over a small model.
Water sea_for(const Scene& scene) {
    constexpr float usual_scene_size = 20;
    Water water;
    for (float* length : {&water.wave_height, &water.wave_length, &water.foam, &water.attenuation_distance})
        *length *= std::min(scene.at_rest.size / usual_scene_size, 1.f);
    return water;
}

struct Sea : Pass {
    Override level{this, "level", {-5, 5}, "Its height. Setting this gives any scene a sea"};
    Override wave_height{this, "wave_height", {0, 1}, "From trough to crest"};
    Override foam{this, "foam", {0, 1}, "The depth up to which foam lies"};
    Param<int> tessellation{this, "tessellation", 16, {1, 64, 64}, "Pieces along the edge of a patch"};

    void adjust(Frame& frame) override {
        frame.water = frame.scene.water;
        if (!frame.water && !level.is_set()) return;
        Water& water = frame.water ? *frame.water : frame.water.emplace(sea_for(frame.scene));
        level.apply_to(water.level);
        wave_height.apply_to(water.wave_height);
        foam.apply_to(water.foam);
    }

    void record(Graph& graph) override {
        const Frame& frame = graph.frame;
        if (!frame.water) return;
        const Water& water = *frame.water;
        const float map_width = waves_across * water.wave_length;
        const auto height = static_cast<float>(water.level - frame.origin.y);
        const vec3 absorption = -log(max(water.attenuation_color, 1e-6f)) / water.attenuation_distance;
        graph.fullscreen("water_waves.frag")
            .writes("waves",
                    {.format = Format::RGBA16F, .size = ivec2(map_size), .levels = gl::mip_count(ivec2(map_size))})
            .set("sea", waves_at(water.wave_height > 0 ? frame.time() : 0, map_width))
            .define("WAVES", wave_count);
        graph.mips("waves");
        graph.fullscreen("water_below.frag")
            .reads("color", "depth")
            .writes("below", Format::RGBA16F)
            .set("surface_height", height);

        // The map repeats, so only the camera's place within it matters, and that fits a float.
        Step& step = graph.procedural({"water.vert", "water.tesc", "water.tese", "water.frag"}, gl::Primitive::patches,
                                      disc.x * disc.y);
        step.lit().reads_repeating("waves").reads("below").reads_optional("mirror").updates("color").with_depth();
        step.define("WATER").define("SECTORS", disc.x).define("RINGS", disc.y).define("SCENE_HAS_PBR").label("surface");
        step.set("surface_height", height)
            .set("map_origin", vec2(fract(dvec2(frame.origin.x, frame.origin.z) / double(map_width))))
            .set("map_width", map_width)
            .set("wave_height", water.wave_height)
            .set("foam", water.foam)
            .set("deep_color", water.color)
            .set("absorption", absorption);
        step.state.patch_vertices = 1;
        step.state.stencil_write = static_cast<int>(SurfaceKind::water);
        graph.hook(HookPoint::ambient, "water_reflection.glsl").for_the_camera_only();
        if (height < 0) return;
        const auto around = [&](HookPoint point) -> Step& {
            return graph.hook(point, "water_around.glsl")
                .for_the_camera_only()
                .set("water_absorption", absorption)
                .set("water_glow", water.color * largest(frame.environment()));
        };
        around(HookPoint::radiance);
        around(HookPoint::background).define("WATER_AROUND_THE_BACKGROUND");
    }
};
LAMINA_PASS(Sea, "water", Stage::after_lighting, "Waves that mirror, refract and absorb, with foam along the shore");

} // namespace
} // namespace lamina
