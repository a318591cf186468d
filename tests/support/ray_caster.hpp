#pragma once

#include <lamina/scene/scene.hpp>

// The independent answer: exact spheres and boxes, lit by the formulas as the specifications write them.
namespace lamina::test {

struct Solid {
    bool is_sphere = false;
    dvec3 center{0};
    dvec3 half{1}; // a sphere's radius is x
    Material material;
};

struct Hit {
    const Solid* solid;
    double distance;
    dvec3 position;
    dvec3 normal;
    dvec3 to_eye;
};

struct World {
    std::vector<Solid> solids;
    std::vector<Light> lights;
    Camera camera;

    // The same as triangles.
    Scene scene() const;

    std::optional<Hit> cast(dvec3 from, dvec3 direction) const;

    // What the centre of each pixel sees.
    BasicImage<std::optional<Hit>> hits(ivec2 size) const;

    // How far the nearest solid is from a hit in that direction, or infinity.
    double clearance(const Hit& hit, dvec3 direction) const;

    dvec3 radiance(const Hit& hit) const;
};

// A floor with spheres and boxes of many materials on it, seen at an angle. It has no lights.
World yard();

} // namespace lamina::test
