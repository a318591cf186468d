#pragma once

#include <lamina/gl/uniform.hpp>
#include <lamina/graph/view.hpp>
#include <lamina/scene/clusters.hpp>
#include <lamina/scene/scene.hpp>

#include <atomic>
#include <bitset>

namespace lamina {

struct Sun {
    vec3 to_light;
    vec3 color; // illuminance times the base exposure
    bool casts_shadows;
};

// A point or spot light as shaders read it: three RGBA32F texels. See shaders/common/lamps.glsl.
struct Lamp {
    vec3 position{0};
    float inverse_range_squared = 0;
    vec3 color{0}; // intensity times the base exposure
    float bulb_radius = 0;
    vec3 cone_axis{0}; // scaled so that the cone's factor is saturate(dot(cone_axis, to_light) + cone_offset)^2
    float cone_offset = 1;
};

struct Sphere {
    vec3 center;
    float radius;
};

// What the scene uses, so that shaders and targets are made for no more.
struct Features {
    bool pbr = false;
    bool phong = false; // unlit materials count too: they are Phong materials that only glow
    bool emission = false;
    bool occlusion = false;
    bool reflectance = false; // dielectrics that reflect other than the usual 4%
    bool blending = false;
    bool transmission = false;
    bool spots = false;
    bool bulbs = false;
    bool billboards = false;
    bool displacement = false;
    bool gloss = false;
    bool special = false; // materials with the variant MATERIAL_SPECIAL, which are lit forward in every pipeline
};

// One of the frames that are averaged into a still.
struct Sample {
    int index = 0;
    int count = 1;

    // The same coordinate of all samples, from 0 to 1, is evenly spread, and so is any pair of the three.
    vec3 point() const;
};

using Triangles = std::bitset<max_cluster_triangles>;

// One cluster of one object.
struct Draw {
    uint32_t object;
    uint32_t cluster;
    Triangles triangles = ~Triangles(); // those to draw
};

using DrawList = std::vector<Draw>;

// What is remembered of the frame before.
struct Past {
    int frames = 0; // that have been drawn in a row
    dvec3 origin{0};
    mat4 clip_from_world{1};   // without its jitter
    std::vector<dmat4> places; // of the objects, if any move
};

// All that passes know of the frame being drawn. Positions are relative to `origin`, the camera's eye.
struct Frame {
    Frame(const Scene& of_scene, const std::vector<MeshClusters>& mesh_clusters, const Bounds& scene_bounds,
          const Camera& seen_by, ivec2 size, double seconds, Sample of_still = {}, bool without_background = false);

    const Scene& scene;
    const std::vector<MeshClusters>& clusters; // by mesh
    dvec3 origin;
    Bounds bounds;
    Sample sample;
    bool transparent;        // the background is left out, and alpha is coverage
    bool for_display = true; // else the result is radiance in the scene's own units
    View camera;
    int64_t number = 0; // it grows by 1 from frame to frame
    Past past;
    float detail_error = 0;                   // pixels by which a mesh's coarser level may differ
    std::optional<Water> water;               // if a pass will draw it
    std::shared_ptr<const Panorama> panorama; // as in Scene
    vec3 environment_scale{0};
    float base_exposure = 1;
    std::vector<Sun> suns;
    std::vector<Lamp> lamps;
    std::vector<Sphere> lamp_bounds; // around all that each lamp lights
    int shadowed_lamps = 0;          // they come first, and are in no light list
    ivec2 still_lamps{0};            // the first that doesn't move, and the end of those
    Features features;

    // In seconds. The window redraws a frame as time passes only if something has asked for it.
    double time() const {
        time_matters_ = true;
        return time_;
    }
    bool time_matters() const { return time_matters_; }

    // In the window, the seconds that the last frame was shown, for what eases into a change. Else 0: change at once.
    double elapsed() const {
        eases_ = true;
        return elapsed_;
    }
    void set_elapsed(double seconds) { elapsed_ = seconds; }
    bool eases() const { return eases_; }

    // For Pass::adjust: takes the place of the scene's lights and environment, with a base exposure that suits them.
    void relight(const std::vector<Light>& lights, vec3 environment, std::shared_ptr<const Panorama> new_panorama);

    // For Pass::adjust: moves the picture by part of a pixel.
    void shift_camera(vec2 pixels);
    vec2 jitter() const { return jitter_; }

    // From where a point of that object is now, or a point that stands still, to where the last frame showed it.
    mat4 past_clip_from_world(std::optional<size_t> object) const;
    Past as_past() const;

    // The level that a view draws each object at. It has no parts if the object is too small to miss.
    std::vector<MeshClusters::Level> levels_in(const View& view) const;
    DrawList all_draws(const View& view) const;

    float scene_size() const { return static_cast<float>(bounds.diagonal()); }
    vec4 background() const { return transparent ? vec4(0) : vec4(environment(), 1); }
    vec3 environment() const { return environment_scale * (panorama ? panorama->mean : vec3(1)) * base_exposure; }

    mat4 world_from(const Object& object) const {
        dmat4 moved = object.world_from_object;
        moved[3] -= dvec4(origin, 0);
        return moved;
    }

private:
    friend gl::Uniforms frame_uniforms(const Frame& frame, const View& view, ivec2 target_size);

    void set_lights(const std::vector<Light>& lights);
    void add(const Light& light, float invisible);

    double time_;
    mutable std::atomic<bool> time_matters_ = false;
    double elapsed_ = 0;
    mutable std::atomic<bool> eases_ = false;
    vec2 jitter_{0};
    View steady_camera_;
};

} // namespace lamina
