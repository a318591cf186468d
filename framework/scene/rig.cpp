#include <lamina/base/parallel.hpp>
#include <lamina/scene/rig.hpp>
#include <lamina/scene/transform.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace lamina {
namespace {

struct Pose {
    std::vector<dmat4> model_from_node;
    std::vector<std::vector<float>> weights;
};

dmat4 parent_from(const Rig::Node& node) {
    const dvec4 q = node.rotation;
    dmat4 transform = mat4_cast(normalize(glm::dquat(q.w, q.x, q.y, q.z)));
    for (int axis = 0; axis < 3; ++axis)
        transform[axis] *= node.scale[axis];
    transform[3] = {node.translation, 1};
    return node.matrix * transform;
}

// A skinned mesh is measured from its first joint, so that floats hold it wherever that goes, and is mirrored with it.
dmat4 anchor_of(const Rig::Skin& skin, const Pose& pose) {
    const dmat4& joint = pose.model_from_node[skin.joints.front()];
    const bool mirrored = determinant(dmat3(joint * skin.joint_from_mesh.front())) < 0;
    return place(joint[3], {mirrored ? -1 : 1, 1, 1});
}

Pose pose_of(const Rig& rig, std::optional<double> time) {
    Pose pose{.weights = rig.weights};
    std::map<uint32_t, Rig::Node> moved;
    if (time && static_cast<float>(*time) > rig.duration && rig.duration > 0) time = std::fmod(*time, rig.duration);
    for (const Rig::Channel& channel : time ? rig.channels : std::span<const Rig::Channel>()) {
        const std::vector<double> value = channel.track->at(*time);
        if (channel.property == Rig::Property::weights) {
            std::ranges::transform(value, pose.weights[channel.target].begin(), [](double w) { return float(w); });
            continue;
        }
        Rig::Node& node = moved.try_emplace(channel.target, rig.nodes[channel.target]).first->second;
        const dvec3 vector(value[0], value[1], value[2]);
        if (channel.property == Rig::Property::rotation)
            node.rotation = {vector, value[3]};
        else
            (channel.property == Rig::Property::scale ? node.scale : node.translation) = vector;
    }

    pose.model_from_node.reserve(rig.nodes.size());
    for (uint32_t index = 0; const Rig::Node& node : rig.nodes) {
        const auto found = moved.find(index++);
        const dmat4 own = parent_from(found != moved.end() ? found->second : node);
        pose.model_from_node.push_back(node.parent == Rig::none ? own : pose.model_from_node[node.parent] * own);
    }
    for (size_t index = 0; const Rig::Node& node : rig.nodes) {
        if (node.shape != Rig::none && rig.shapes[node.shape].skin != Rig::none)
            pose.model_from_node[index] = anchor_of(rig.skins[rig.shapes[node.shape].skin], pose);
        ++index;
    }
    return pose;
}

void bend(Mesh& mesh, const Rig& rig, const Pose& pose, uint32_t node) {
    const Rig::Shape& shape = rig.shapes[rig.nodes[node].shape];
    std::vector<mat4> joints;
    if (shape.skin != Rig::none) {
        const Rig::Skin& skin = rig.skins[shape.skin];
        const dmat4 anchor_from_model = inverse(pose.model_from_node[node]);
        for (size_t i = 0; i < skin.joints.size(); ++i)
            joints.emplace_back(anchor_from_model * pose.model_from_node[skin.joints[i]] * skin.joint_from_mesh[i]);
    }
    bend(mesh, *shape.bendable, shape.weights == Rig::none ? std::span<const float>() : pose.weights[shape.weights],
         joints);
}

// A node that is scaled to nothing has no axes of its own.
dvec3 axis_of(const dmat4& transform, int axis) {
    const dvec3 direction = normalize(dvec3(transform[axis]));
    return is_finite(direction) ? direction : dmat3(1)[axis];
}

// Which nodes and which shapes the channels reach.
struct Motion {
    std::vector<bool> nodes;
    std::vector<bool> shapes;
};

Motion motion_of(const Rig& rig) {
    Motion motion{std::vector<bool>(rig.nodes.size())};
    std::vector<bool> weights(rig.weights.size());
    for (const Rig::Channel& channel : rig.channels)
        (channel.property == Rig::Property::weights ? weights : motion.nodes)[channel.target] = true;
    for (size_t index = 0; index < rig.nodes.size(); ++index)
        if (rig.nodes[index].parent != Rig::none && motion.nodes[rig.nodes[index].parent]) motion.nodes[index] = true;
    std::vector<bool> skins;
    for (const Rig::Skin& skin : rig.skins)
        skins.push_back(std::ranges::any_of(skin.joints, [&](uint32_t joint) -> bool { return motion.nodes[joint]; }));
    for (const Rig::Shape& shape : rig.shapes)
        motion.shapes.push_back((shape.skin != Rig::none && skins[shape.skin]) ||
                                (shape.weights != Rig::none && weights[shape.weights]));
    return motion;
}

} // namespace

std::vector<size_t> pose(Scene& scene, std::optional<double> time) {
    std::map<const Rig*, Pose> poses; // a model may stand in many places
    for (const PlacedRig& placed : scene.rigs)
        if (!poses.contains(placed.rig.get())) poses[placed.rig.get()] = pose_of(*placed.rig, time);
    const auto world_from = [&](Mount mount) {
        const PlacedRig& placed = scene.rigs[mount.rig];
        return placed.world_from_model * poses.at(placed.rig.get()).model_from_node[mount.node];
    };

    for (Light& light : scene.lights) {
        if (!light.mount) continue;
        light.position = world_from(*light.mount)[3];
        light.direction = -axis_of(world_from(*light.mount), 2);
    }
    for (Camera& camera : scene.cameras) {
        if (!camera.mount) continue;
        const dmat4 world_from_camera = world_from(*camera.mount);
        const double ahead = distance(camera.eye, camera.target);
        camera.eye = world_from_camera[3];
        camera.target = camera.eye - axis_of(world_from_camera, 2) * ahead;
        camera.up = axis_of(world_from_camera, 1);
    }

    std::vector<size_t> bent;
    std::map<size_t, Mount> benders;
    for (Object& object : scene.objects) {
        if (!object.mount) continue;
        object.world_from_object = world_from(*object.mount);
        if (!scene.meshes[object.mesh].rig_vertices.empty() && benders.try_emplace(object.mesh, *object.mount).second)
            bent.push_back(object.mesh);
    }
    parallel_for(bent.size(), [&](size_t i) {
        const Mount mount = benders.at(bent[i]);
        const Rig& rig = *scene.rigs[mount.rig].rig;
        bend(scene.meshes[bent[i]], rig, poses.at(&rig), mount.node);
    });
    return bent;
}

void settle(Scene& scene) {
    if (scene.rigs.empty()) return;
    pose(scene, std::nullopt);
    const Rig& rig = *scene.rigs.front().rig;
    const Motion motion = motion_of(rig);
    bool any_moves = false;
    const auto keep_if = [&](std::optional<Mount>& mount, bool moves) {
        any_moves |= moves;
        if (!moves) mount.reset();
    };
    for (Light& light : scene.lights)
        keep_if(light.mount, light.mount && motion.nodes[light.mount->node]);
    for (Camera& camera : scene.cameras)
        keep_if(camera.mount, camera.mount && motion.nodes[camera.mount->node]);
    for (Object& object : scene.objects) {
        if (!object.mount) continue;
        const uint32_t shape = rig.nodes[object.mount->node].shape;
        const bool bends = shape != Rig::none && motion.shapes[shape];
        if (!bends) scene.meshes[object.mesh].rig_vertices = std::vector<uint32_t>();
        keep_if(object.mount, bends || motion.nodes[object.mount->node]);
    }
    if (!any_moves) scene.rigs.clear();
}

} // namespace lamina
