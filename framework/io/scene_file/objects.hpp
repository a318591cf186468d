#pragma once

#include <lamina/io/scene_file/materials.hpp>
#include <lamina/scene/limits.hpp>

namespace lamina::scene_file {

inline constexpr size_t max_letters = 200;
inline constexpr int max_segments = 512;
inline constexpr size_t max_made_vertices = 10'000'000; // of shapes, and of further copies of models with other UVs

// Puts models and shapes into a scene. Each is loaded or made once, however often it is used.
class Objects {
public:
    Objects(Scene& scene, Materials& materials, Path folder)
        : scene_(scene), materials_(materials), folder_(std::move(folder)) {}

    // One table of the list `objects`.
    void add(const Value& table);

    // All that were given this `name`.
    const std::vector<Object>& named(const Value& name) const;

private:
    using Recipe = std::pair<std::string, int>;     // a shape and its segments, or a text and -1
    using Mapping = std::tuple<float, float, bool>; // repeats in u and v, and whether to add tangents

    // A model or a shape. Its images have moved to the scene, and its materials refer to them there.
    struct Source {
        Scene parts;
        bool is_model = false;
        std::map<Mapping, size_t> first_mesh;
        std::map<size_t, size_t> own_materials; // from its index to the scene's
    };

    Source& source_of(const Value& table);
    Source& model(const Value& table);
    Source& shape(const Value& name, const Value* segments);
    Source& made(const Recipe& recipe, const std::function<Mesh()>& make);
    size_t add_meshes(Source& source, const Value& table);
    std::vector<Object> dressed(Source& source, const Value& table);

    Scene& scene_;
    Materials& materials_;
    Path folder_;
    std::map<std::tuple<Path, std::string, std::string, std::string>, Source> models_; // by file and ModelChoice
    std::map<Recipe, Source> made_;
    std::map<std::string, std::vector<Object>> named_;
    size_t made_vertices_ = 0;
};

} // namespace lamina::scene_file
