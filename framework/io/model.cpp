#include <lamina/base/error.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/io/gltf/gltf.hpp>
#include <lamina/io/imported_model.hpp>
#include <lamina/io/model.hpp>
#include <lamina/io/vbo.hpp>
#include <lamina/platform/folders.hpp>
#include <lamina/platform/process.hpp>
#include <lamina/scene/limits.hpp>
#include <lamina/scene/rig.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>
#include <atomic>
#include <map>

namespace lamina {
namespace {

// Assimp can abort, hang or allocate without bound on a damaged file, so it runs in a process of its own.
ImportedModel read_through_assimp(const Path& path) {
    using namespace std::chrono_literals;
    const size_t bytes = std::filesystem::file_size(path);
    const ProcessLimits limits{.time = 8s + 2s * (bytes >> 20), .memory_bytes = (size_t{1} << 30) + 200 * bytes};
    log::progress("reading file", 0, 1);
    const ProcessResult result =
        run_process(library_folder() / "lamina-import", {std::filesystem::absolute(path).string()}, limits);
    log::progress("reading file", 1, 1);
    if (result.end == ProcessResult::End::timed_out)
        throw Error("the file is damaged: Assimp did not get through it in {} s", limits.time / 1s);
    if (result.end == ProcessResult::End::crashed) throw Error("the file is damaged: it made Assimp crash");
    if (result.status != 0) throw Error("{}", result.output);
    ImportedModel model = deserialize(result.output);
    for (const std::string& file : model.files)
        note_use(file);
    return model;
}

ImportedModel read_vbo_model(const Path& path) {
    ImportedModel model;
    Scene& scene = model.scene;
    scene.add(scene.add(mesh_of(parse_vbo(read_file(path)))), scene.add(Material{}), dmat4(1));
    return model;
}

std::optional<ImportedModel> read_if_gltf(const Path& path, const ModelChoice& choice) {
    return extension_of(path) == ".gltf" || extension_of(path) == ".glb" ? gltf::read(path, choice) : std::nullopt;
}

ImportedModel read_other(const Path& path, const ModelChoice& choice) {
    chosen("scene", choice.scene, {""}); // these formats offer no choice
    chosen("variant", choice.variant, {});
    chosen("animation", choice.animation, {});
    return extension_of(path) == ".vbo" ? read_vbo_model(path) : read_through_assimp(path);
}

// Lines and points without normals show their colours as they are, as glTF asks. In other formats those without
// colours are lit all the same, as if they faced the eye.
void leave_unlit_what_has_no_normals(Scene& scene, bool even_without_colors) {
    std::map<size_t, size_t> unlit;
    for (Object& object : scene.objects) {
        const Mesh& mesh = scene.meshes[object.mesh];
        if (mesh.topology == Topology::triangles || !mesh.normals.empty()) continue;
        if (mesh.colors.empty() && !even_without_colors) continue;
        if (!unlit.contains(object.material)) {
            Material material = scene.materials[object.material];
            material.shading = Shading::unlit;
            material.base_color += vec4(material.emission, 0);
            material.emission = vec3(0);
            unlit[object.material] = scene.add(material);
        }
        object.material = unlit[object.material];
    }
}

void repair_meshes(ImportedModel& model) {
    std::vector<Mesh>& meshes = model.scene.meshes;
    std::atomic<size_t> dropped = 0;
    parallel_for(meshes.size(), [&](size_t index) {
        dropped += at_place(fmt::format("mesh {}", index), [&] { return repair(meshes[index]); });
    });
    if (dropped > 0) model.warn(fmt::format("left out {} triangles whose corners are not finite", dropped.load()));
    size_t count = 0;
    for (const Mesh& mesh : meshes)
        count += mesh.indices.size() / mesh.corners();
    require_at_most(max_triangles, count, "triangles");
    if (count == 0 && model.scene.lights.empty()) model.warn("it holds nothing to draw");
}

// Only an object's transform is precise far from the origin, so a distant mesh's place is moved into that.
void center_distant_meshes(Scene& scene) {
    constexpr double distant = 100; // times its size
    std::vector<bool> moves(scene.meshes.size());
    for (const Object& object : scene.objects)
        if (object.mount) moves[object.mesh] = true;
    std::vector<dvec3> centers(scene.meshes.size(), dvec3(0));
    parallel_for(centers.size(), [&](size_t index) {
        const Bounds bounds = bounds_of(scene.meshes[index]);
        if (moves[index] || bounds.empty() || length(bounds.center()) <= distant * bounds.diagonal()) return;
        centers[index] = coarse(bounds.center());
        for (vec3& position : scene.meshes[index].positions)
            position -= centers[index];
    });
    for (Object& object : scene.objects)
        if (centers[object.mesh] != dvec3(0)) object.world_from_object *= place(centers[object.mesh]);
}

// Files give only a direction. Turning about a point amid the scene is what people expect.
void aim_cameras_into(Scene& scene) {
    const Bounds bounds = scene.cameras.empty() ? Bounds() : bounds_of(scene);
    for (Camera& camera : scene.cameras) {
        const dvec3 ahead = normalize(camera.target - camera.eye);
        camera.target = camera.eye + ahead * std::max(dot(bounds.center() - camera.eye, ahead), bounds.diagonal() / 10);
    }
}

// Formats other than glTF don't say whether a texture's alpha cuts holes. One that is all hole has no alpha.
void mask_where_textures_have_holes(Scene& scene) {
    const auto is_hole = [](glm::u8vec4 pixel) { return pixel.a < 128; };
    std::vector<bool> has_holes;
    for (const Image& image : scene.images)
        has_holes.push_back(std::ranges::any_of(image.pixels, is_hole) && !std::ranges::all_of(image.pixels, is_hole));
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
        for (size_t i = 0; i + 1 < mesh.indices.size() && !mesh.uvs.empty(); i += 3) {
            const uint32_t a = mesh.indices[i];
            const uint32_t b = mesh.indices[i + 1];
            lengths += dvec2(length(object.world_from_object * dvec4(mesh.positions[a] - mesh.positions[b], 0)),
                             distance(mesh.uvs[a], mesh.uvs[b]));
        }
        material.height_scale =
            lengths.y > 0 ? float(material.normal_scale * height_in_widths * lengths.x / lengths.y) : 0;
    }
}

Scene load_scene(const Path& path, const ModelChoice& choice) {
    if (std::filesystem::is_empty(path)) throw Error("the file is empty");
    std::optional<ImportedModel> as_gltf = read_if_gltf(path, choice);
    const bool is_gltf = as_gltf.has_value();
    ImportedModel model = is_gltf ? *std::move(as_gltf) : read_other(path, choice);
    Scene& scene = model.scene;
    leave_unlit_what_has_no_normals(scene, is_gltf);
    repair_meshes(model);
    settle(scene);
    center_distant_meshes(scene);
    for (const std::string& warning : model.warnings)
        log::warn("{}: {}", path.string(), warning);

    load_images(scene, std::move(model.images), path);
    if (!is_gltf) {
        mask_where_textures_have_holes(scene);
        sort_out_bump_maps(scene);
    }
    validate(scene);
    aim_cameras_into(scene);
    return std::move(scene);
}

} // namespace

Scene load_model(const Path& path, const ModelChoice& choice) {
    require_file(path);
    try {
        return at_place(path.string(), [&] { return load_scene(path, choice); });
    } catch (const std::bad_alloc&) {
        throw Error("{}: there is not enough memory to load it", path.string());
    }
}

} // namespace lamina
