#include <lamina/base/text.hpp>
#include <lamina/io/scene_file/cameras.hpp>
#include <lamina/io/scene_file/values.hpp>
#include <lamina/scene/scene.hpp>

#include <set>

namespace lamina::scene_file {
namespace {

Camera camera_of(const Value& table) {
    Camera camera;
    read_table(table, {{"name", [&](const Value& value) { camera.name = text_of(value); }},
                       {"eye", into(camera.eye)},
                       {"target", into(camera.target)},
                       {"up", into(camera.up)},
                       {"fov", into(camera.fov, {0.001, 179})},
                       {"orthographic_height", into(camera.orthographic_height, positive)},
                       {"near_plane", into(camera.near_plane, not_negative)},
                       {"far_plane", into(camera.far_plane, not_negative)}});
    if (table.find("eye") == nullptr) throw error_at(table, "each needs an 'eye'");
    refuse_both(table, "fov", "orthographic_height");
    blaming(table, [&] { validate(camera); });
    return camera;
}

} // namespace

std::vector<Camera> cameras_of(const Value& list) {
    std::vector<Camera> cameras;
    std::set<std::string> names;
    for (const Value& table : list_of(list)) {
        const std::string& name = cameras.emplace_back(camera_of(table)).name;
        if (!name.empty() && !names.insert(plain_name(name)).second)
            throw error_at(*table.find("name"), "there is a camera '{}' already", name);
    }
    return cameras;
}

} // namespace lamina::scene_file
