#pragma once

#include <lamina/io/scene_file/values.hpp>
#include <lamina/scene/scene.hpp>

#include <map>
#include <set>

namespace lamina::scene_file {

// A file's materials. Each image is loaded or painted once, and only materials that are used reach the scene.
class Materials {
public:
    Materials(Scene& scene, Path folder) : scene_(scene), folder_(std::move(folder)) {}

    // The table `materials`.
    void define(const Value& definitions);

    // The index in the scene of what a `material` key asks for: a name, or a table of changes to `original`.
    size_t add(const Value& value, const Material& original);

private:
    Material changed(Material material, const Value& table);
    void point_out_idle_keys(const Value& table, Shading shading);
    Material named(const Value& name);
    const Material& painted(const std::string& name);
    std::optional<size_t> image(const Value& name, TextureMap Material::*map);
    Reader into_map(Material& material, TextureMap Material::*map);

    Scene& scene_;
    Path folder_;
    std::map<std::string, Material> defined_;
    std::map<std::string, Material> painted_;
    std::map<std::string, size_t> added_;
    std::map<std::tuple<Path, bool, bool>, size_t> images_; // by file, and whether it holds heights or colours
    std::set<const Value*> idle_;                           // once is enough for all of a model's materials
};

} // namespace lamina::scene_file
