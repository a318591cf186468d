#pragma once

#include <lamina/scene/scene.hpp>

#include <map>

// Shapes, materials and panoramas that any scene file can use by name. A program may add its own, or replace these.
namespace lamina {

struct StockShape {
    std::function<Mesh(int segments)> make;
    int segments = 0; // the default; 0 for a shape that comes in one fineness
};

// Adds its images to the scene.
using StockMaterial = std::function<Material(Scene&)>;

// Made to suit the sun, as the sky is.
using StockPanorama = std::function<Panorama(vec3 to_sun)>;

// By name, in lower case.
std::map<std::string, StockShape>& stock_shapes();
std::map<std::string, StockMaterial>& stock_materials();
std::map<std::string, StockPanorama>& stock_panoramas();

template <class Item>
std::vector<std::string> names_of(const std::map<std::string, Item>& items) {
    std::vector<std::string> names;
    for (const auto& item : items)
        names.push_back(item.first);
    return names;
}

} // namespace lamina
