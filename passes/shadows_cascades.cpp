// The camera's frustum is cut into slices, and each gets a depth map from the sun. A map's size depends on distances
// only and it moves in whole texels, so shadows hold still as the camera moves.
#include "shadows_cascades.hpp"

#include <lamina/scene/polytope.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr double margin_texels = 6; // for the filter, the normal bias and the snapping

// Rounds to steps of a factor of sqrt(2), so that a length stays the same over many frames.
double stepped(double length) {
    return std::exp2(std::ceil(2 * std::log2(length)) / 2);
}

// The camera depths at which cascades start, and the last one ends. Each reaches a fixed factor farther.
std::vector<double> splits_for(dvec2 ends, int cascades) {
    const double first = std::min(ends.x, 0.99 * ends.y);
    std::vector<double> splits{0};
    for (int cascade = 1; cascade <= cascades; ++cascade)
        splits.push_back(ends.y * std::pow(first / ends.y, double(cascades - cascade) / std::max(cascades - 1, 1)));
    return splits;
}

// The smallest sphere around the frustum between two depths, as its centre's depth and its radius.
dvec2 sphere_around(const View& camera, dvec2 depths) {
    const dvec2 corners(length(camera.half_size_at(float(depths.x))), length(camera.half_size_at(float(depths.y))));
    const double thickness = depths.y - depths.x;
    const double from_back = std::max(thickness / 2 - (square(corners.y) - square(corners.x)) / (2 * thickness), 0.0);
    return {depths.y - from_back, std::hypot(from_back, corners.y)};
}

// One sun's view of the frame.
struct LightView {
    const Frame& frame;
    Bounds bounds; // the scene's, with room for moved vertices
    dmat3 light_from_world;
    int size;

    Bounds scene() const { return bounds.transformed(dmat4(light_from_world)); }

    // The width that a map needs for these camera depths: their sphere's, or the scene's if that is less.
    double width_for(dvec2 depths) const {
        return std::min(2 * sphere_around(frame.camera, depths).y, std::max(scene().extent().x, scene().extent().y));
    }

    // The box in light space that the map covers.
    Bounds window_for(dvec2 depths) const {
        const dvec2 sphere = sphere_around(frame.camera, depths);
        const dvec3 center = light_from_world * dvec3(frame.camera.depth_plane()) * sphere.x;
        const double width = width_for(depths);
        const double texel = width / std::max(size - 2 * margin_texels, 1.0);
        const dvec2 wanted = max(min(dvec2(center) - width / 2.0, dvec2(scene().high) - width), dvec2(scene().low));
        const dvec2 anchor = light_from_world * bounds.center(); // a point that stays put in the scene
        const dvec2 low = anchor + (floor((wanted - anchor) / texel) - margin_texels + 1.0) * texel;
        // Only receivers need a depth of their own. Casters nearer to the sun are flattened onto the near plane.
        const double half_depth = std::min(sphere.y, bounds.diagonal()) * 1.05;
        const double middle = sphere.y < bounds.diagonal() ? center.z : scene().center().z;
        return {{low, middle - half_depth}, {low + texel * double(size), middle + half_depth}};
    }

    // The box in light space around the part of the scene that the camera sees at these depths.
    Bounds receivers_at(dvec2 depths) const {
        std::vector<dvec4> planes(frame.camera.planes.begin(), frame.camera.planes.end());
        const dvec4 depth_plane = frame.camera.depth_plane();
        planes.push_back(depth_plane - dvec4(0, 0, 0, depths.x));
        planes.push_back(dvec4(0, 0, 0, depths.y) - depth_plane);
        Bounds receivers;
        for (const dvec3 corner : corners_of(bounds, planes))
            receivers.add(light_from_world * corner);
        return receivers;
    }
};

Cascade cascade_for(const LightView& light, dvec2 depths) {
    const Bounds window = light.window_for(depths);
    const double texel = window.extent().x / light.size;
    View view("", ivec2(light.size), dmat4(light.light_from_world), orthographic(window));
    view.casts_shadows = true;

    // Only what lies between the sun and something that the camera sees is drawn.
    const Bounds seen = light.receivers_at(depths).grown(margin_texels * texel).within(window);
    if (seen.empty()) {
        view.see_nothing();
    } else {
        const dmat3 axes = transpose(light.light_from_world);
        view.planes = {{axes[0], -seen.low.x},
                       {-axes[0], seen.high.x},
                       {axes[1], -seen.low.y},
                       {-axes[1], seen.high.y},
                       {axes[2], -seen.low.z}};
        view.area = ivec4(dvec2(seen.low - window.low) / texel, ceil(dvec2(seen.extent()) / texel));
    }
    return {view, window, depths.x};
}

} // namespace

dvec2 cascade_ends(const Frame& frame, int count) {
    const Bounds& scene = frame.bounds;
    const double farthest = stepped(length(max(abs(scene.low), abs(scene.high))));
    const double to_scene = length(clamp(dvec3(0), scene.low, scene.high));
    const double thinnest = -largest(-scene.extent()); // of a vast flat scene, the height of what stands on it
    const double nearest = std::max(std::clamp(thinnest / 4, farthest / 2000, farthest / 40), stepped(to_scene) / 2);
    return {farthest * std::pow(nearest / farthest, double(count - 1) / count), farthest};
}

std::vector<Cascade> fit_cascades(const Frame& frame, const Bounds& bounds, const Sun& sun, dvec2 ends, int count,
                                  int size) {
    const LightView light{frame, bounds, transpose(looking_along(-sun.to_light)), size};
    std::vector<double> splits = splits_for(ends, count);
    // A cascade that is hardly finer than the next gives its slice to that one, and stays empty.
    for (size_t i = 1; i + 1 < splits.size(); ++i)
        if (light.width_for({splits[i - 1], splits[i]}) > 0.7 * light.width_for({splits[i - 1], splits[i + 1]}))
            splits[i] = splits[i - 1] + 1e-9 * splits.back();
    std::vector<Cascade> cascades;
    for (size_t i = 0; i + 1 < splits.size(); ++i)
        cascades.push_back(cascade_for(light, {splits[i], splits[i + 1]}));
    return cascades;
}

} // namespace lamina
