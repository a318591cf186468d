#pragma once

#include <lamina/base/random.hpp>
#include <lamina/scene/scene.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

#include <functional>

// What the parts of the harbor are built with. The sea is at y = 0, and the default camera looks along -z from x = z =
// 0.
namespace lamina::demos::harbor {

// From "#rrggbb" as a number, to linear.
vec3 paint(uint32_t srgb);

// Many small shapes, each of its own colour, as one mesh.
struct Kit {
    double texture_width = 1; // in metres
    Mesh mesh;

    void add(const Mesh& shape, const dmat4& transform, vec3 color);
    void box(dvec3 center, dvec3 half, vec3 color, double degrees = 0);
    void rod(dvec3 from, dvec3 to, double radius, vec3 color, int sides = 6);

    // Counter-clockwise from the front. Its texture runs along its first edge.
    void polygon(const std::vector<dvec3>& corners, vec3 color);
};

// A ball of `subdivisions` with no seam, so that it simplifies well, whose radius is `radius(direction)`.
Mesh lump(int subdivisions, const std::function<double(dvec3)>& radius);

// From -1 to 1, with features about 1 apart.
double bumps(dvec3 point);

// Moves an object along `path`, which takes 0 to 1, once in `seconds`.
Mount add_motion(Scene& scene, double seconds, const std::function<dmat4(double)>& path);

// The materials that the parts share. All are white, for vertex colours to tint.
struct Stock {
    explicit Stock(Scene& scene);

    size_t matte;
    size_t sheet; // with two sides
    size_t plaster;
    size_t tiles;
    size_t stone;
    size_t boards;
    size_t metal;
    size_t pane;
    size_t lit_pane;
};

struct Site {
    Scene& scene;
    Stock stock;
    Random random{11};

    void add(const Kit& kit, size_t material, const dmat4& transform = dmat4(1));

    // Dark by day.
    void add_lamp(dvec3 position, vec3 color, float candela, float range, float bulb_radius);
};

// The shore runs from behind the camera, where `along` is 0, to the far cape at 1.
struct ShorePoint {
    dvec3 position; // at sea level
    dvec3 inland;
    double degrees; // turns +z to face the sea
};
ShorePoint shore_at(double along);
double distance_inland(dvec2 place);
double ground_height(dvec2 place);

inline constexpr double quay_height = 1.4;
inline constexpr double quay_width = 8;

void add_coast(Site& site, const std::vector<dvec3>& houses);
std::vector<dvec3> add_town(Site& site); // returns where its houses stand
void add_piers(Site& site);
void add_boats(Site& site);
void add_angler(Site& site, const dmat4& seat);

} // namespace lamina::demos::harbor
