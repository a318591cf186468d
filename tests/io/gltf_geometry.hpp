// Small glTF models, and where their corners end up.
#pragma once

#include "gltf_file.hpp"

#include <lamina/scene/rig.hpp>

namespace lamina::test {

inline const float root_half = std::sqrt(0.5f);
inline const std::vector<vec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

inline Json at(const char* attribute, int accessor) {
    return {{"attributes", {{attribute, accessor}}}};
}

inline GltfFile one_triangle() {
    GltfFile file;
    file.add("nodes", {{"mesh", file.mesh(at("POSITION", file.accessor(triangle)))}});
    return file;
}

// The corners of an object's primitives, in the world.
inline std::vector<dvec3> corners_of(const Scene& scene, size_t object = 0) {
    std::vector<dvec3> corners;
    const Mesh& mesh = scene.meshes.at(scene.objects.at(object).mesh);
    for (const uint32_t index : mesh.indices)
        corners.emplace_back(scene.objects[object].world_from_object * dvec4(mesh.positions[index], 1));
    return corners;
}

inline std::vector<dvec3> corners_at(Scene scene, double time, size_t object = 0) {
    pose(scene, time);
    return corners_of(scene, object);
}

} // namespace lamina::test
