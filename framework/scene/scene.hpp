#pragma once

#include <lamina/scene/camera.hpp>
#include <lamina/scene/image.hpp>
#include <lamina/scene/light.hpp>
#include <lamina/scene/material.hpp>
#include <lamina/scene/mesh.hpp>
#include <lamina/scene/outdoors.hpp>
#include <lamina/scene/panorama.hpp>

#include <memory>

namespace lamina {

inline constexpr size_t max_suns = 16;
inline constexpr size_t max_shadowed_lamps = 32;
// llvmpipe silently ends a shader's loops after 65,535 rounds in all, and the light loop takes two lamps a round.
inline constexpr size_t max_lamps = 100'000;

// One mesh in one place.
struct Object {
    size_t mesh = 0;
    size_t material = 0;
    dmat4 world_from_object{1};
    bool lightmapped = true; // in a pipeline that has a lightmap
    std::optional<Mount> mount;
};

// Shader files that a material brings along, one a stage. Pipeline::add_shaders makes a pass of them.
using ShaderSet = std::vector<std::string>;

// The variant of the objects whose material has that set.
inline std::string shader_set_macro(size_t set) {
    return "MATERIAL_SHADERS_" + std::to_string(set);
}

// Plain data in glTF's conventions: right-handed, +Y up, metres.
struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<ShaderSet> shader_sets;
    std::vector<Object> objects;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<PlacedRig> rigs;
    vec3 environment{0};                      // radiance from every direction, and the background
    std::shared_ptr<const Panorama> panorama; // if there is one, `environment` multiplies it

    std::optional<Water> water;
    std::optional<Atmosphere> atmosphere;
    std::optional<Clouds> clouds;
    std::optional<dvec3> probe; // where reflections of the surroundings are right; else at the camera

    bool has_stencil = false; // with each pixel's SurfaceKind, for the passes that have asked for it
    int lightmap_size = 0;    // of the atlas that the meshes' lightmap_uvs are in

    // Measured once, when the scene goes to the GPU, for defaults that must not follow its animation.
    struct {
        float size = 1;
        float day_lux = 0; // of the lights that are not `at_night`
    } at_rest;

    vec3 mean_environment() const { return panorama ? environment * panorama->mean : environment; }

    // Each returns the index that others refer to it by.
    size_t add(Mesh mesh);
    size_t add(Image image);
    size_t add(const Material& material);

    void add(size_t mesh, size_t material, const dmat4& world_from_object) {
        objects.push_back({mesh, material, world_from_object});
    }
};

// Around all objects. A scene with nothing to see gets a box around the origin, so that it still has a size.
Bounds bounds_of(const Scene& scene);
Bounds bounds_of(const Scene& scene, const std::vector<Bounds>& of_meshes); // where those are known

size_t triangle_count(const Scene& scene);
size_t lamp_count(const std::vector<Light>& lights);

// Throw on an index out of range, a number that is not finite, or a count past the limits above.
void validate(const Scene& scene);
void validate(const std::vector<Light>& lights);
void validate(const Camera& camera);

// Gives every material the model `shading`, with a highlight like the one it had.
void convert_materials(Scene& scene, Shading shading);

} // namespace lamina
