#include <lamina/io/gltf/accessors.hpp>
#include <lamina/io/gltf/animations.hpp>
#include <lamina/scene/limits.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace lamina::gltf {
namespace {

Rig::Node rig_node_of(const tinygltf::Node& node, uint32_t parent) {
    if (!node.matrix.empty() && node.matrix.size() != 16)
        throw Error("a matrix has {} numbers and not 16", node.matrix.size());
    return {.parent = parent,
            .matrix = node.matrix.empty() ? dmat4(1) : glm::make_mat4(node.matrix.data()),
            .translation = vector_or(node.translation, dvec3(0)),
            .rotation = vector_or(node.rotation, dvec4(0, 0, 0, 1)),
            .scale = vector_or(node.scale, dvec3(1))};
}

std::vector<int> roots_of(const Document& document) {
    std::vector<bool> is_child(document.nodes.size());
    for (const tinygltf::Node& node : document.nodes) {
        for (const int child : node.children) {
            item(document.nodes, child, "node");
            if (is_child[size_t(child)]) throw Error("node {} has two parents", child);
            is_child[size_t(child)] = true;
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < count_of(is_child); ++node)
        if (!is_child[size_t(node)]) roots.push_back(node);
    return roots;
}

// Visits each node below `roots` once, parents first, with no recursion for a deep tree to overflow.
template <class Visit>
void walk(const Document& document, const std::vector<int>& roots, Visit visit) {
    struct Waiting {
        int node;
        int parent;
        size_t depth;
    };
    std::vector<Waiting> waiting;
    const auto visit_later = [&](const std::vector<int>& nodes, int parent, size_t depth) {
        for (auto node = nodes.rbegin(); node != nodes.rend(); ++node)
            waiting.push_back({*node, parent, depth});
    };
    std::vector<bool> visited(document.nodes.size());
    for (visit_later(roots, -1, 1); !waiting.empty();) {
        const Waiting next = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& node = item(document.nodes, next.node, "node");
        if (visited[size_t(next.node)]) continue;
        visited[size_t(next.node)] = true;
        require_at_most(max_node_depth, next.depth, "levels of nodes");
        visit(next.node, next.parent);
        visit_later(node.children, next.node, next.depth + 1);
    }
}

Rig::Skin skin_of(const Document& document, const tinygltf::Skin& source, const std::vector<uint32_t>& in_rig) {
    if (source.joints.empty()) throw Error("it has no joints");
    Rig::Skin skin{.joint_from_mesh = std::vector(source.joints.size(), dmat4(1))};
    for (const int joint : source.joints)
        skin.joints.push_back(item(in_rig, joint, "node"));
    if (source.inverseBindMatrices < 0) return skin;
    const Accessor matrices(document, source.inverseBindMatrices);
    if (matrices.components() != 16 || matrices.size() < skin.joints.size())
        throw Error("it lacks a matrix for each of its {} joints", skin.joints.size());
    for (size_t joint = 0; joint < skin.joints.size(); ++joint)
        for (int i = 0; i < 16; ++i)
            skin.joint_from_mesh[joint][i / 4][i % 4] = matrices.number(joint, i);
    return skin;
}

} // namespace

Nodes::Nodes(const Document& document, const ModelChoice& choice)
    : in_rig(document.nodes.size(), Rig::none), weights_of(document.nodes.size(), Rig::none) {
    const std::vector<int> roots = roots_of(document);
    rig.nodes.reserve(document.nodes.size());
    walk(document, roots, [&](int node, int parent) {
        in_rig[size_t(node)] = static_cast<uint32_t>(rig.nodes.size());
        rig.nodes.push_back(at_place(fmt::format("node {}", node), [&] {
            return rig_node_of(document.nodes[size_t(node)], parent < 0 ? Rig::none : in_rig[size_t(parent)]);
        }));
    });
    if (const auto unreached = std::ranges::find(in_rig, Rig::none); unreached != in_rig.end())
        throw Error("node {} is in or below a cycle of nodes", unreached - in_rig.begin());

    const int scene = chosen("scene", choice.scene, names_in(document.scenes)).value_or(document.defaultScene);
    walk(document, document.scenes.empty() ? roots : item(document.scenes, std::max(scene, 0), "scene").nodes,
         [&](int node, int /*parent*/) { shown.push_back(node); });

    for (const tinygltf::Skin& skin : document.skins)
        rig.skins.push_back(
            at_place(fmt::format("skin {}", rig.skins.size()), [&] { return skin_of(document, skin, in_rig); }));
    add_animation(*this, document, choice.animation);
}

std::vector<uint32_t> add_instances(Nodes& nodes, const Document& document, int node) {
    const tinygltf::Value& attributes =
        property(document.nodes[size_t(node)].extensions, "EXT_mesh_gpu_instancing", "attributes");
    const uint32_t parent = nodes.in_rig[size_t(node)];
    std::vector<Rig::Node>& all = nodes.rig.nodes;
    const size_t first = all.size();
    std::optional<size_t> count;
    for (const std::string& name : attributes.IsObject() ? attributes.Keys() : std::vector<std::string>()) {
        const Accessor values(document, attributes.Get(name).GetNumberAsInt());
        if (values.size() != count.value_or(values.size())) throw Error("its instances' attributes differ in count");
        count = values.size();
        require_at_most(max_objects, values.size(), "instances");
        all.resize(first + values.size(), {.parent = parent});
        for (size_t i = 0; i < values.size(); ++i) {
            if (name == "TRANSLATION") all[first + i].translation = values.vector(i);
            if (name == "ROTATION") all[first + i].rotation = values.vector(i);
            if (name == "SCALE") all[first + i].scale = values.vector(i);
        }
    }
    if (!count) return {parent};
    std::vector<uint32_t> instances;
    for (size_t index = first; index < all.size(); ++index)
        instances.push_back(static_cast<uint32_t>(index));
    return instances;
}

} // namespace lamina::gltf
