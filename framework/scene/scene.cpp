#include <lamina/base/error.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/scene/limits.hpp>
#include <lamina/scene/rig.hpp>
#include <lamina/scene/shading.hpp>

#include <algorithm>

namespace lamina {
namespace {

template <class Item>
size_t append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return items.size() - 1;
}

template <class Item, class Check>
void check_each(std::string_view kind, const std::vector<Item>& items, Check check) {
    size_t index = 0;
    try {
        for (; index < items.size(); ++index)
            check(items[index]);
    } catch (const Error& error) {
        throw Error("{} {}: {}", kind, index, error.what());
    }
}

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw Error("{}", otherwise);
}

void validate_mounts(const Scene& scene) {
    const auto node_of = [&](const std::optional<Mount>& mount) -> const Rig::Node* {
        if (!mount) return nullptr;
        require(mount->rig < scene.rigs.size() && mount->node < scene.rigs[mount->rig].rig->nodes.size(),
                "the node that it is mounted on does not exist");
        return &scene.rigs[mount->rig].rig->nodes[mount->node];
    };
    check_each("light", scene.lights, [&](const Light& light) { node_of(light.mount); });
    check_each("camera", scene.cameras, [&](const Camera& camera) { node_of(camera.mount); });
    if (scene.water) validate(*scene.water);
    if (scene.atmosphere) validate(*scene.atmosphere);
    if (scene.clouds) validate(*scene.clouds);
    check_each("object", scene.objects, [&](const Object& object) {
        const Rig::Node* node = node_of(object.mount);
        require(node == nullptr || node->shape != Rig::none || scene.meshes[object.mesh].rig_vertices.empty(),
                "its mesh follows a rig, but its node has no shape");
    });
}

} // namespace

size_t Scene::add(Mesh mesh) {
    return append(meshes, std::move(mesh));
}

size_t Scene::add(Image image) {
    return append(images, std::move(image));
}

size_t Scene::add(const Material& material) {
    return append(materials, material);
}

Bounds bounds_of(const Scene& scene) {
    std::vector<Bounds> of_meshes(scene.meshes.size());
    parallel_for(of_meshes.size(), [&](size_t mesh) { of_meshes[mesh] = bounds_of(scene.meshes[mesh]); });
    return bounds_of(scene, of_meshes);
}

Bounds bounds_of(const Scene& scene, const std::vector<Bounds>& of_meshes) {
    Bounds bounds;
    for (const Object& object : scene.objects) {
        if (dmat3(object.world_from_object) == dmat3(0)) continue; // a usual way to hide something
        const Material& material = scene.materials[object.material];
        bounds.add(of_meshes[object.mesh].transformed(object.world_from_object).grown(material.reach()));
    }
    if (bounds.empty()) return {dvec3(-1), dvec3(1)};
    return bounds.diagonal() == 0 ? bounds.grown(1) : bounds;
}

size_t triangle_count(const Scene& scene) {
    size_t count = 0;
    for (const Object& object : scene.objects) {
        const Mesh& mesh = scene.meshes[object.mesh];
        if (mesh.topology == Topology::triangles) count += mesh.indices.size() / 3;
        if (mesh.has_billboards()) count += mesh.indices.size() * 2;
    }
    return count;
}

size_t lamp_count(const std::vector<Light>& lights) {
    return lights.size() - static_cast<size_t>(std::ranges::count(lights, LightKind::directional, &Light::kind));
}

void validate(const std::vector<Light>& lights) {
    const size_t lamps = lamp_count(lights);
    if (lamps > max_lamps) throw Error("{} point and spot lights are past the limit of {}", lamps, max_lamps);
    if (const size_t suns = lights.size() - lamps; suns > max_suns)
        throw Error("{} directional lights are past the limit of {}", suns, max_suns);
    const auto is_shadowed_lamp = [](const Light& light) {
        return light.kind != LightKind::directional && light.casts_shadows();
    };
    if (const auto count = static_cast<size_t>(std::ranges::count_if(lights, is_shadowed_lamp));
        count > max_shadowed_lamps)
        throw Error("{} point and spot lights with shadows are past the limit of {}", count, max_shadowed_lamps);
    check_each("light", lights, [](const Light& light) {
        require(in_range(light.color * light.intensity) && in_range(light.position_at(0)) &&
                    in_range(vec4(light.range, light.inner_cone, light.outer_cone, light.bulb_radius)),
                "it holds a number that is not finite, or past 1e18");
        require(largest(-light.color) <= 0 && light.intensity >= 0 && light.range >= 0,
                "its colour, intensity or range is negative");
        require(light.kind == LightKind::point || is_finite(normalize(light.direction)), "it has no direction");
    });
}

void validate(const Camera& camera) {
    require(in_range(camera.eye) && in_range(camera.target), "the eye or the target is past the limit of 1e18");
    require(is_finite(normalize(camera.target - camera.eye)), "the eye and the target are the same point");
    require(is_finite(normalize(camera.up)), "it has no up direction");
    require(camera.fov > 0 && camera.fov < 180, "the field of view must lie between 0 and 180 degrees");
    require(camera.near_plane >= 0 && (camera.far_plane == 0 || camera.far_plane > camera.near_plane),
            "the near plane must lie between the eye and the far plane");
}

void validate(const Scene& scene) {
    check_each("mesh", scene.meshes, [](const Mesh& mesh) { validate(mesh); });
    check_each("camera", scene.cameras, [](const Camera& camera) { validate(camera); });
    check_each("image", scene.images, [](const Image& image) {
        require(!image.pixels.empty() && image.pixels.size() == area(image.size), "its pixels don't fill its size");
    });
    check_each("material", scene.materials, [&](const Material& m) {
        require(in_range(m.base_color) && in_range(vec4(m.specular, m.shininess)) &&
                    in_range(vec4(m.emission, m.alpha_cutoff)) &&
                    in_range(vec4(m.transmission, m.ior, m.height_scale, m.subsurface)) &&
                    in_range(vec4(m.attenuation_color, m.attenuation_distance)) &&
                    in_range(vec4(m.specular_color, m.specular_weight)) &&
                    in_range(vec4(m.clearcoat, m.clearcoat_roughness, m.clearcoat_normal_scale, m.thickness)) &&
                    in_range(vec4(m.sheen_color, m.sheen_roughness)) &&
                    in_range(vec4(m.anisotropy, m.anisotropy_rotation, m.iridescence, m.iridescence_ior)) &&
                    in_range(m.iridescence_thickness) &&
                    in_range(vec4(m.metallic, m.roughness, m.normal_scale, m.occlusion_strength)),
                "it holds a number that is not finite, or past 1e18");
        require(!m.shaders || m.shaders < scene.shader_sets.size(), "its set of shaders does not exist");
        for (const auto member : Material::maps) {
            const TextureMap& map = m.*member;
            require(!map.image || map.image < scene.images.size(), "one of its images does not exist");
            require(in_range(vec3(map.scale, map.rotation)) && in_range(map.offset), "a map's transform is not finite");
        }
    });
    check_each("object", scene.objects, [&](const Object& object) {
        require(object.mesh < scene.meshes.size(), "its mesh does not exist");
        require(object.material < scene.materials.size(), "its material does not exist");
        for (int column = 0; column < 4; ++column)
            require(in_range(object.world_from_object[column]), "its transform is not finite, or past 1e18");
    });
    validate(scene.lights);
    require_at_most(max_drawn_triangles, triangle_count(scene), "drawn triangles");
    validate_mounts(scene);
}

void convert_materials(Scene& scene, Shading shading) {
    for (Material& material : scene.materials)
        convert(material, shading, scene.images);
}

} // namespace lamina
