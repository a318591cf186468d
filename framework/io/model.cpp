#include <lamina/base/error.hpp>
#include <lamina/base/log.hpp>
#include <lamina/io/gltf/gltf.hpp>
#include <lamina/io/imported_model.hpp>
#include <lamina/io/model.hpp>
#include <lamina/io/vbo.hpp>
#include <lamina/platform/folders.hpp>
#include <lamina/platform/process.hpp>

#include <algorithm>

namespace lamina {
namespace {

// Assimp can abort, hang or allocate without bound on a damaged file, so it runs in a process of its own.
ImportedModel read_through_assimp(const Path& path) {
    using namespace std::chrono_literals;
    const size_t bytes = std::filesystem::file_size(path);
    const ProcessLimits limits{.time = 8s + 2s * (bytes >> 20), .memory_bytes = (size_t{1} << 30) + 200 * bytes};
    const ProcessResult result =
        run_process(library_folder() / "lamina-import", {std::filesystem::absolute(path).string()}, limits);
    if (result.end == ProcessResult::End::timed_out)
        throw Error("the file is damaged: Assimp did not get through it in {} s", limits.time / 1s);
    if (result.end == ProcessResult::End::crashed) throw Error("the file is damaged: it made Assimp crash");
    if (result.status != 0) throw Error("{}", result.output);
    return deserialize(result.output);
}

ImportedModel read_vbo_model(const Path& path) {
    ImportedModel model;
    Scene& scene = model.scene;
    scene.add(scene.add(mesh_of(parse_vbo(read_file(path)))), scene.add(Material{}), dmat4(1));
    return model;
}

bool is_gltf(const Path& path) {
    return extension_of(path) == ".gltf" || extension_of(path) == ".glb";
}

ImportedModel read_model(const Path& path) {
    if (is_gltf(path)) return gltf::read(path);
    return extension_of(path) == ".vbo" ? read_vbo_model(path) : read_through_assimp(path);
}

// Files give only a direction. Turning about a point amid the scene is what people expect.
void aim_cameras_into(Scene& scene) {
    const Bounds bounds = scene.cameras.empty() ? Bounds() : bounds_of(scene);
    for (Camera& camera : scene.cameras) {
        const dvec3 ahead = normalize(camera.target - camera.eye);
        camera.target = camera.eye + ahead * std::max(dot(bounds.center() - camera.eye, ahead), bounds.diagonal() / 10);
    }
}

// Formats other than glTF don't say whether a texture's alpha cuts holes.
void mask_where_textures_have_holes(Scene& scene) {
    std::vector<bool> has_holes;
    for (const Image& image : scene.images)
        has_holes.push_back(std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; }));
    for (Material& material : scene.materials) {
        const std::optional<size_t> image = material.base_color_map.image;
        if (material.alpha_mode == AlphaMode::opaque && image && has_holes[*image])
            material.alpha_mode = AlphaMode::mask;
    }
}

} // namespace

Scene load_model(const Path& path) {
    require_file(path);
    return at_place(path.string(), [&] {
        if (std::filesystem::is_empty(path)) throw Error("the file is empty");
        ImportedModel model = read_model(path);
        Scene& scene = model.scene;

        size_t dropped = 0;
        for (size_t index = 0; index < scene.meshes.size(); ++index)
            dropped += at_place(fmt::format("mesh {}", index), [&] { return repair(scene.meshes[index]); });
        if (dropped > 0) model.warn(fmt::format("left out {} triangles whose corners are not finite", dropped));
        for (const std::string& warning : model.warnings)
            log::warn("{}: {}", path.string(), warning);

        load_images(scene, std::move(model.images), path);
        if (!is_gltf(path)) mask_where_textures_have_holes(scene);
        validate(scene);
        aim_cameras_into(scene);
        return std::move(scene);
    });
}

} // namespace lamina
