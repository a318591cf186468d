#include <lamina/io/gltf/gltf.hpp>
#include <lamina/io/gltf/materials.hpp>
#include <lamina/io/gltf/nodes.hpp>
#include <lamina/io/gltf/primitive.hpp>
#include <lamina/io/progress.hpp>
#include <lamina/scene/limits.hpp>

#include <algorithm>

namespace lamina::gltf {
namespace {

constexpr const char* variants = "KHR_materials_variants";

Light light_of(const tinygltf::Light& source, Mount mount) {
    Light light{.color = vector_or(source.color, dvec3(1)),
                .intensity = static_cast<float>(source.intensity),
                .range = static_cast<float>(source.range),
                .inner_cone = static_cast<float>(source.spot.innerConeAngle),
                .outer_cone = static_cast<float>(source.spot.outerConeAngle),
                .mount = mount};
    if (source.type == "directional")
        light.kind = LightKind::directional;
    else if (source.type == "spot")
        light.kind = LightKind::spot;
    else if (source.type != "point")
        throw Error("'{}' is not a type of light", source.type);
    return light;
}

Camera camera_of(const tinygltf::Camera& source, const std::string& node_name, Mount mount) {
    Camera camera{.name = node_name.empty() ? source.name : node_name, .mount = mount};
    if (source.type == "orthographic") {
        camera.orthographic_height = 2 * std::abs(source.orthographic.ymag);
        camera.near_plane = source.orthographic.znear;
        camera.far_plane = source.orthographic.zfar;
    } else {
        camera.fov = glm::degrees(source.perspective.yfov);
        camera.near_plane = source.perspective.znear;
        camera.far_plane = source.perspective.zfar;
    }
    return camera;
}

// The entries of a list in an extension.
std::span<const tinygltf::Value> entries_of(const tinygltf::Value& list) {
    return list.IsArray() ? std::span(list.Get<tinygltf::Value::Array>()) : std::span<const tinygltf::Value>();
}

std::optional<int> chosen_variant(const Document& document, const std::string& choice) {
    std::vector<std::string> names;
    for (const tinygltf::Value& variant : entries_of(property(document.extensions, variants, "variants")))
        names.push_back(variant.Has("name") ? variant.Get("name").Get<std::string>() : "");
    return chosen("variant", choice, names);
}

// One of the scene's meshes, before it is read.
struct Part {
    int mesh;
    const tinygltf::Primitive* primitive;
    size_t material;
    size_t triangles;
    Rig::Shape shape;
    uint32_t in_shapes = Rig::none; // of the rig, if joints or weights may bend it
};

// Places everything first, from the counts alone, so that a model past a limit is refused before it takes any memory.
class Reader {
public:
    Reader(const Path& path, const ModelChoice& choice)
        : document_(parse(path)), nodes_(document_, choice), variant_(chosen_variant(document_, choice.variant)) {}

    ImportedModel read() && {
        model_.images = std::move(document_.image_sources);
        read_materials(document_, model_);
        for (const int node : nodes_.shown)
            at_place(fmt::format("node {}", node), [&] { add(node); });
        model_.scene.meshes.resize(parts_.size());
        for_each_with_progress("reading mesh", parts_.size(), [&](size_t part) {
            at_place(fmt::format("mesh {}", parts_[part].mesh), [&] { read_part(part); });
        });
        model_.scene.rigs = {{std::make_shared<Rig>(std::move(nodes_.rig))}};
        return std::move(model_);
    }

private:
    void add(int index) {
        const tinygltf::Node& node = document_.nodes[size_t(index)];
        const Mount mount{0, nodes_.in_rig[size_t(index)]};
        Scene& scene = model_.scene;
        if (node.mesh >= 0) add_objects(index);
        if (node.camera >= 0)
            scene.cameras.push_back(camera_of(item(document_.cameras, node.camera, "camera"), node.name, mount));
        if (const tinygltf::Value& light = property(node.extensions, "KHR_lights_punctual", "light"); light.IsInt())
            scene.lights.push_back(light_of(item(document_.lights, light.GetNumberAsInt(), "light"), mount));
    }

    void add_objects(int index) {
        const tinygltf::Node& node = document_.nodes[size_t(index)];
        const size_t count = item(document_.meshes, node.mesh, "mesh").primitives.size();
        if (node.skin >= 0) item(document_.skins, node.skin, "skin");
        const size_t first =
            first_part(node.mesh, node.skin >= 0 ? uint32_t(node.skin) : Rig::none, nodes_.weights_of[size_t(index)]);
        if (count == 0) return;
        const std::vector<uint32_t> instances = add_instances(nodes_, document_, index);
        std::vector<Object>& objects = model_.scene.objects;
        require_at_most(max_objects, objects.size() + instances.size() * count, "objects");
        for (size_t part = first; part < first + count; ++part) {
            require_at_most(max_drawn_triangles, drawn_ += parts_[part].triangles * instances.size(),
                            "drawn triangles");
            for (uint32_t carrier : instances) {
                if (parts_[part].in_shapes != Rig::none) {
                    nodes_.rig.nodes.push_back({.parent = carrier, .shape = parts_[part].in_shapes});
                    carrier = static_cast<uint32_t>(nodes_.rig.nodes.size() - 1);
                }
                objects.push_back({.mesh = part, .material = parts_[part].material, .mount = Mount{0, carrier}});
            }
        }
    }

    // Nodes share a mesh's parts unless they bend it differently.
    size_t first_part(int mesh, uint32_t skin, uint32_t weights) {
        const auto [entry, is_new] = first_parts_.try_emplace({mesh, skin, weights}, parts_.size());
        if (!is_new) return entry->second;
        for (const tinygltf::Primitive& primitive : document_.meshes[size_t(mesh)].primitives) {
            const bool skinned =
                primitive.attributes.contains("JOINTS_0") && primitive.attributes.contains("WEIGHTS_0");
            Part part{mesh,
                      &primitive,
                      material_of(primitive),
                      primitive_count(document_, primitive),
                      {.skin = skinned ? skin : Rig::none, .weights = primitive.targets.empty() ? Rig::none : weights}};
            if (part.shape.skin != Rig::none || part.shape.weights != Rig::none) {
                part.in_shapes = static_cast<uint32_t>(nodes_.rig.shapes.size());
                nodes_.rig.shapes.push_back(part.shape);
            }
            require_at_most(max_triangles, stored_ += part.triangles, "triangles");
            if (part.shape.weights != Rig::none) morphed_ += part.triangles * primitive.targets.size();
            require_at_most(max_triangles, morphed_, "triangles of morph targets");
            parts_.push_back(part);
        }
        return entry->second;
    }

    size_t material_of(const tinygltf::Primitive& primitive) const {
        int material = primitive.material;
        for (const tinygltf::Value& mapping : entries_of(property(primitive.extensions, variants, "mappings")))
            if (variant_ && mapping.Has("variants") && mapping.Has("material") &&
                std::ranges::count(numbers_in(mapping.Get("variants")), double(*variant_)) > 0)
                material = mapping.Get("material").GetNumberAsInt();
        if (material < 0) return document_.materials.size();
        item(document_.materials, material, "material");
        return static_cast<size_t>(material);
    }

    void read_part(size_t index) {
        const Part& part = parts_[index];
        const uint32_t skin = part.shape.skin;
        Geometry geometry =
            read_primitive(document_, *part.primitive, {skin != Rig::none, part.shape.weights != Rig::none});
        if (skin != Rig::none && geometry.joints_needed > nodes_.rig.skins[skin].joints.size())
            throw Error("skin {} has no joint {}", skin, geometry.joints_needed - 1);
        model_.scene.meshes[index] = std::move(geometry.mesh);
        if (part.in_shapes != Rig::none) nodes_.rig.shapes[part.in_shapes].bendable = geometry.bendable;
    }

    Document document_;
    Nodes nodes_;
    std::optional<int> variant_;
    ImportedModel model_;
    std::vector<Part> parts_;
    std::map<std::tuple<int, uint32_t, uint32_t>, size_t> first_parts_; // by mesh, skin and weights
    size_t stored_ = 0;                                                 // triangles
    size_t drawn_ = 0;
    size_t morphed_ = 0;
};

} // namespace

std::optional<ImportedModel> read(const Path& path, const ModelChoice& choice) {
    try {
        return Reader(path, choice).read();
    } catch (const FirstVersion&) {
        return std::nullopt;
    }
}

} // namespace lamina::gltf
