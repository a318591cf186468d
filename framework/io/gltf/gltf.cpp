#include <lamina/io/gltf/accessors.hpp>
#include <lamina/io/gltf/gltf.hpp>
#include <lamina/io/gltf/materials.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace lamina::gltf {
namespace {

std::vector<uint32_t> triangles_of(std::vector<uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<uint32_t> indices;
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            indices.insert(indices.end(), {corners[i + 1], corners[i + 2], corners[0]});
        else
            indices.insert(indices.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
    return indices;
}

Mesh mesh_of(const Document& document, const tinygltf::Primitive& primitive) {
    Mesh mesh;
    const auto read_into = [&](auto& values, const std::string& name) {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return;
        for (const vec4 value : read_vectors(document, found->second))
            values.emplace_back(value);
    };
    read_into(mesh.positions, "POSITION");
    if (mesh.positions.empty()) return {};
    read_into(mesh.normals, "NORMAL");
    read_into(mesh.uvs, "TEXCOORD_0");
    read_into(mesh.second_uvs, "TEXCOORD_1");
    read_into(mesh.tangents, "TANGENT");
    read_into(mesh.colors, "COLOR_0");

    std::vector<uint32_t> corners(mesh.positions.size());
    if (primitive.indices >= 0)
        corners = read_indices(document, primitive.indices);
    else
        std::iota(corners.begin(), corners.end(), 0U);
    mesh.indices = triangles_of(std::move(corners), primitive.mode);
    return mesh;
}

dmat4 parent_from_node(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    if (!node.matrix.empty()) throw Error("a matrix has {} numbers and not 16", node.matrix.size());
    const dvec4 q = vector_or(node.rotation, dvec4(0, 0, 0, 1));
    const dmat4 moved = translate(dmat4(1), vector_or(node.translation, dvec3(0)));
    return scale(moved * mat4_cast(normalize(glm::dquat(q.w, q.x, q.y, q.z))), vector_or(node.scale, dvec3(1)));
}

Light light_of(const tinygltf::Light& source, const dmat4& world_from_node) {
    Light light{.color = vector_or(source.color, dvec3(1)),
                .intensity = static_cast<float>(source.intensity),
                .position = world_from_node[3],
                .direction = -normalize(dvec3(world_from_node[2])),
                .range = static_cast<float>(source.range),
                .inner_cone = static_cast<float>(source.spot.innerConeAngle),
                .outer_cone = static_cast<float>(source.spot.outerConeAngle)};
    if (source.type == "directional")
        light.kind = LightKind::directional;
    else if (source.type == "spot")
        light.kind = LightKind::spot;
    else if (source.type != "point")
        throw Error("'{}' is not a type of light", source.type);
    return light;
}

Camera camera_of(const tinygltf::Camera& source, const std::string& node_name, const dmat4& world_from_node) {
    Camera camera{.name = node_name.empty() ? source.name : node_name,
                  .eye = world_from_node[3],
                  .target = dvec3(world_from_node[3]) - normalize(dvec3(world_from_node[2])),
                  .up = world_from_node[1]};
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

class Reader {
public:
    explicit Reader(const Path& path) : document_(parse(path)) {
        for (const tinygltf::Image& image : document_.images)
            model_.images.push_back(
                {.name = image.uri.empty() ? fmt::format("image {}", model_.images.size()) : image.uri,
                 .bytes = image.bufferView >= 0 ? std::string(view_bytes(document_, image.bufferView))
                                                : std::string(image.image.begin(), image.image.end())});
        read_materials(document_, model_);
    }

    ImportedModel read() && {
        // A list and no recursion, so that no depth of nodes overflows the stack.
        std::vector<std::pair<int, dmat4>> waiting;
        const auto visit_later = [&](const std::vector<int>& nodes, const dmat4& world_from_parent) {
            for (auto node = nodes.rbegin(); node != nodes.rend(); ++node)
                waiting.emplace_back(*node, world_from_parent);
        };
        visit_later(roots(), dmat4(1));
        std::vector<bool> visited(document_.nodes.size());
        while (!waiting.empty()) {
            const auto [index, world_from_parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = item(document_.nodes, index, "node");
            if (visited[static_cast<size_t>(index)]) throw Error("node {} has two parents or is its own", index);
            visited[static_cast<size_t>(index)] = true;
            const dmat4 world_from_node = world_from_parent * parent_from_node(node);
            at_place(fmt::format("node {}", index), [&] { add(node, world_from_node); });
            visit_later(node.children, world_from_node);
        }
        return std::move(model_);
    }

private:
    std::vector<int> roots() const {
        if (!document_.scenes.empty())
            return item(document_.scenes, std::max(document_.defaultScene, 0), "scene").nodes;
        std::vector<int> nodes(document_.nodes.size());
        std::iota(nodes.begin(), nodes.end(), 0);
        for (const tinygltf::Node& node : document_.nodes)
            for (const int child : node.children)
                if (child >= 0 && child < count_of(nodes)) nodes[static_cast<size_t>(child)] = -1;
        std::erase(nodes, -1);
        return nodes;
    }

    void add(const tinygltf::Node& node, const dmat4& world_from_node) {
        Scene& scene = model_.scene;
        if (node.mesh >= 0) {
            for (const Object& part : parts_of(node.mesh))
                scene.add(part.mesh, part.material, world_from_node);
        }
        if (node.camera >= 0)
            scene.cameras.push_back(
                camera_of(item(document_.cameras, node.camera, "camera"), node.name, world_from_node));
        if (const tinygltf::Value& light = property(node.extensions, "KHR_lights_punctual", "light"); light.IsInt())
            scene.lights.push_back(light_of(item(document_.lights, light.GetNumberAsInt(), "light"), world_from_node));
    }

    // A mesh's primitives, read when a node first uses it.
    const std::vector<Object>& parts_of(int mesh) {
        const auto [entry, is_new] = parts_.try_emplace(mesh);
        if (!is_new) return entry->second;
        for (const tinygltf::Primitive& primitive : item(document_.meshes, mesh, "mesh").primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
                model_.warn("left out points and lines");
                continue;
            }
            if (primitive.material >= 0) item(document_.materials, primitive.material, "material");
            const size_t material = primitive.material >= 0 ? size_t(primitive.material) : document_.materials.size();
            entry->second.push_back({model_.scene.add(mesh_of(document_, primitive)), material});
        }
        return entry->second;
    }

    Document document_;
    ImportedModel model_;
    std::map<int, std::vector<Object>> parts_;
};

} // namespace

ImportedModel read(const Path& path) {
    return Reader(path).read();
}

} // namespace lamina::gltf
