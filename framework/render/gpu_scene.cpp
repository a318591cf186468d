#include <lamina/base/error.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/render/gpu_scene.hpp>
#include <lamina/scene/rig.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>
#include <future>

namespace lamina {
namespace {

constexpr int first_instance_location = 6;

Instance instance_of(const Object& object, const Scene& scene, const MaterialTextures::Places& places) {
    const Material& material = scene.materials[object.material];
    dmat4 transform = object.world_from_object;
    const dvec3 translation = transform[3];
    transform[3] = {coarse(translation), 1};
    const mat4 rows = transpose(transform);
    const float phong_roughness = 1 - std::log2(std::max(material.shininess, 1.f)) / 11; // see shininess_of()
    const vec2 finish(material.metallic, material.shading == Shading::pbr ? material.roughness : phong_roughness);
    Instance instance{rows[0],
                      rows[1],
                      rows[2],
                      vec4(translation - coarse(translation), scene.meshes[object.mesh].point_size),
                      clamp(material.base_color, 0.f, 1.f),
                      vec4(clamp(finish, 0.f, 1.f), places[0].layer, places[1].layer),
                      vec4(clamp(material.specular, 0.f, 1.f), &object - scene.objects.data()),
                      vec4(max(material.emission, 0.f), places[2].layer),
                      vec4(material.height_scale, places[3].layer, glm::clamp(material.transmission, 0.f, 1.f),
                           std::max(material.ior, 1.f))};
    if (material.alpha_mode == AlphaMode::mask && material.alpha_cutoff > 0)
        instance.base_color.a *= 0.5f / material.alpha_cutoff; // shaders cut at a half
    return instance;
}

// Each has a buffer of its own, so depth-only steps touch nothing but positions. With their locations and samplers.
template <class Visit>
void for_each_attribute(Visit visit) {
    visit(0, &Mesh::positions, "vertex_positions");
    visit(1, &Mesh::normals, "vertex_normals");
    visit(2, &Mesh::uvs, "vertex_uvs");
    visit(3, &Mesh::tangents, "vertex_tangents");
    visit(4, &Mesh::colors, "vertex_colors");
    visit(5, &Mesh::lightmap_uvs, "vertex_lightmap_uvs");
    visit(15, &Mesh::second_uvs, "vertex_second_uvs");
}

bool is_mirrored(const Object& object) {
    return determinant(dmat3(object.world_from_object)) < 0;
}

// `keys` has one batch per item; equal ones become one.
GpuScene::Batching merge(const std::vector<Batch>& keys, const std::vector<uint32_t>& key_of_object) {
    const std::set<Batch> distinct(keys.begin(), keys.end());
    GpuScene::Batching batching{{distinct.begin(), distinct.end()}, {}};
    std::vector<uint32_t> merged;
    merged.reserve(keys.size());
    for (const Batch& key : keys)
        merged.push_back(
            static_cast<uint32_t>(std::ranges::lower_bound(batching.batches, key) - batching.batches.begin()));
    for (const uint32_t key : key_of_object)
        batching.of_object.push_back(merged[key]);
    return batching;
}

// Materials that nothing uses would still cost textures, G-buffer targets and shader code.
Scene validated_and_trimmed(Scene scene) {
    validate(scene);
    const std::vector<Material> all = std::exchange(scene.materials, {});
    std::vector<std::optional<size_t>> new_index(all.size());
    for (Object& object : scene.objects) {
        if (!new_index[object.material]) new_index[object.material] = scene.add(all[object.material]);
        object.material = *new_index[object.material];
    }
    return scene;
}

} // namespace

GpuScene::GpuScene(Scene scene)
    : scene_(validated_and_trimmed(std::move(scene))), mesh_bounds_(scene_.meshes.size()),
      clusters_(scene_.meshes.size()) {
    // Much of uploading is the driver's work on this thread, which leaves the other cores to the meshes.
    std::future<void> clustering = std::async(std::launch::async, parallel_for, clusters_.size(), [&](size_t mesh) {
        mesh_bounds_[mesh] = bounds_of(scene_.meshes[mesh]);
        clusters_[mesh] = cluster(scene_.meshes[mesh]);
    });
    textures_ = MaterialTextures(scene_);
    for (Image& image : scene_.images)
        image = {{1, 1}, {mean_of(image) * 255.f + 0.5f}};
    clustering.get();
    bounds_ = bounds_of(scene_, mesh_bounds_);
    Scene by_day{.lights = scene_.lights, .cameras = scene_.cameras};
    std::erase_if(by_day.lights, [](const Light& light) { return light.at_night; });
    scene_.at_rest = {static_cast<float>(bounds_.diagonal()),
                      static_cast<float>(illuminance_of_lights(by_day, bounds_))};
    upload_meshes();
    upload_objects();
    vertex_array_ = vertex_array_with(instances_);
    batch_objects();
}

Camera GpuScene::posed(const Camera& camera) const {
    Camera moved = camera;
    for (const Camera& own : scene_.cameras)
        if (own.mount && own.mount == camera.mount)
            std::tie(moved.eye, moved.target, moved.up) = std::tie(own.eye, own.target, own.up);
    return moved;
}

size_t GpuScene::triangle_count() const {
    size_t count = 0;
    for (const Object& object : scene_.objects)
        count += clusters_[object.mesh].whole.index_count / scene_.meshes[object.mesh].corners();
    return count;
}

void GpuScene::set_lights(std::vector<Light> lights) {
    validate(lights);
    scene_.lights = std::move(lights);
    lights_are_posed_ = false;
}

// Meshes are bent here and not in a vertex shader, so that culling, every step and users' own shaders see one shape.
void GpuScene::pose(std::optional<double> time) {
    if (!is_animated() || (time == posed_at_ && lights_are_posed_)) return;
    posed_at_ = time;
    lights_are_posed_ = true;
    const std::vector<size_t> bent = lamina::pose(scene_, time);
    parallel_for(bent.size(), [&](size_t i) {
        mesh_bounds_[bent[i]] = bounds_of(scene_.meshes[bent[i]]);
        refit(clusters_[bent[i]], scene_.meshes[bent[i]]);
    });
    bounds_ = bounds_of(scene_, mesh_bounds_);
    upload_bent(bent);
    upload_objects();
    for (size_t index = 0; const Object& object : scene_.objects)
        if (batching_.batches[batching_.of_object[index++]].mirrored != is_mirrored(object)) return batch_objects();
}

void GpuScene::upload_meshes() {
    std::vector<uint32_t> indices;
    size_t vertex_count = 0;
    for (const Mesh& mesh : scene_.meshes) {
        places_.push_back({static_cast<uint32_t>(indices.size()), static_cast<uint32_t>(vertex_count)});
        indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
        vertex_count += mesh.positions.size();
    }
    if (std::max(vertex_count, indices.size()) > INT32_MAX)
        throw Error("the scene has more vertices than OpenGL can count");
    indices_ = gl::Buffer(indices);

    readers_.try_emplace("drawn_indices", indices_, Format::R32UI);

    for_each_attribute([&]<class Value>(int location, std::vector<Value> Mesh::*attribute, const char* sampler) {
        const bool is_used =
            std::ranges::any_of(scene_.meshes, [&](const Mesh& mesh) { return !(mesh.*attribute).empty(); });
        std::vector<Value> values(is_used ? vertex_count : 0, Value(0));
        for (size_t index = 0; const Mesh& mesh : scene_.meshes)
            if (is_used) std::ranges::copy(mesh.*attribute, values.begin() + places_[index++].first_vertex);
        const gl::Buffer& buffer = attributes_.try_emplace(location, values).first->second;
        readers_.try_emplace(sampler, buffer,
                             std::array{Format::RG32F, Format::RGB32F, Format::RGBA32F}[Value::length() - 2]);
    });
}

gl::VertexArray GpuScene::vertex_array_with(const gl::Buffer& instances) const {
    gl::VertexArray array;
    for_each_attribute([&]<class Value>(int location, std::vector<Value> Mesh::*, const char*) {
        if (attributes_.at(location).size() > 0) array.attribute<Value>(location, attributes_.at(location));
    });
    const auto feed = [&](auto... members) {
        int location = first_instance_location;
        (array.attribute(location++, instances, members, gl::Per::instance), ...);
    };
    feed(&Instance::row_x, &Instance::row_y, &Instance::row_z, &Instance::translation_rest, &Instance::base_color,
         &Instance::finish, &Instance::specular, &Instance::glow, &Instance::relief);
    return array;
}

void GpuScene::bind_vertices(gl::Program& program) const {
    for (const auto& [sampler, texture] : readers_)
        if (program.inputs().contains(sampler)) program.bind(sampler, texture);
}

void GpuScene::upload_bent(const std::vector<size_t>& meshes) {
    for_each_attribute([&](int location, auto attribute, const char*) {
        for (const size_t mesh : meshes)
            if (const auto& values = scene_.meshes[mesh].*attribute; !values.empty())
                attributes_.at(location).overwrite(places_[mesh].first_vertex, values);
    });
}

void GpuScene::upload_objects() {
    objects_.clear();
    for (const Object& object : scene_.objects)
        objects_.push_back(instance_of(object, scene_, textures_.places[object.material]));
    instances_.replace(objects_);
}

void GpuScene::batch_objects() {
    std::map<std::tuple<size_t, size_t, bool>, uint32_t> known;
    std::vector<Batch> keys;
    std::vector<uint32_t> key_of_object;
    for (const Object& object : scene_.objects) {
        const auto [entry, is_new] =
            known.try_emplace({object.mesh, object.material, is_mirrored(object)}, keys.size());
        if (is_new) keys.push_back(batch_of(scene_, object, textures_));
        key_of_object.push_back(entry->second);
    }
    batching_ = merge(keys, key_of_object);
    std::ranges::transform(keys, keys.begin(), &Batch::for_depth_only);
    depth_batching_ = merge(keys, key_of_object);
}

} // namespace lamina
