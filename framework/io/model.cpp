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

// Their bump slot holds a normal map as often as heights, and doesn't say how high those are.
void sort_out_bump_maps(Scene& scene) {
    constexpr double height_in_widths = 0.01; // of the texture
    std::vector<bool> done(scene.materials.size());
    for (const Object& object : scene.objects) {
        Material& material = scene.materials[object.material];
        if (!material.height_map.image || done[object.material]) continue;
        done[object.material] = true;
        const vec4 mean = mean_of(scene.images[*material.height_map.image]);
        if (mean.b > std::max(mean.r, mean.g) + 0.2f) {
            material.normal_map = std::exchange(material.height_map, {});
            continue;
        }
        const Mesh& mesh = scene.meshes[object.mesh];
        dvec2 lengths(0); // of edges, in the world and in the texture
        for (size_t i = 0; i < mesh.indices.size() && !mesh.uvs.empty(); i += 3) {
            const uint32_t a = mesh.indices[i];
            const uint32_t b = mesh.indices[i + 1];
            lengths += dvec2(length(object.world_from_object * dvec4(mesh.positions[a] - mesh.positions[b], 0)),
                             distance(mesh.uvs[a], mesh.uvs[b]));
        }
        material.height_scale =
            lengths.y > 0 ? float(material.normal_scale * height_in_widths * lengths.x / lengths.y) : 0;
    }
}

} // namespace

Scene load_model(const Path& path, const ModelChoice& /*choice*/) {
    require_file(path);
    return at_place(path.string(), [&] {
        if (std::filesystem::is_empty(path)) throw Error("the file is empty");
        ImportedModel model = read_model(path);
        Scene& scene = model.scene;

        size_t dropped = 0;
        for (size_t index = 0; index < scene.meshes.size(); ++index)
            dropped += at_place(fmt::format("mesh {}", index), [&] { return repair(scene.meshes[index]); });
        if (dropped > 0) model.warn(fmt::format("left out {} triangles whose corners are not finite", dropped));
        if (triangle_count(scene) == 0 && scene.lights.empty()) model.warn("it holds no triangles");
        for (const std::string& warning : model.warnings)
            log::warn("{}: {}", path.string(), warning);

        load_images(scene, std::move(model.images), path);
        if (!is_gltf(path)) {
            mask_where_textures_have_holes(scene);
            sort_out_bump_maps(scene);
        }
        validate(scene);
        aim_cameras_into(scene);
        return std::move(scene);
    });
}

} // namespace lamina
