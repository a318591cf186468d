#pragma once

#include <lamina/scene/bending.hpp>
#include <lamina/scene/scene.hpp>
#include <lamina/scene/track.hpp>

// Animation, as glTF has it: a tree of nodes that tracks move, and meshes that its joints and morph weights bend.
namespace lamina {

struct Rig {
    static constexpr uint32_t none = UINT32_MAX;

    // Its transform is `matrix` after translation after rotation after scale.
    struct Node {
        uint32_t parent = none; // an earlier node
        uint32_t shape = none;  // which bends the mesh of the object that it carries
        dmat4 matrix{1};
        dvec3 translation{0};
        dvec4 rotation{0, 0, 0, 1}; // a quaternion of any length
        dvec3 scale{1};
    };

    struct Skin {
        std::vector<uint32_t> joints; // nodes
        std::vector<dmat4> joint_from_mesh;
    };

    struct Shape {
        std::shared_ptr<const Bendable> bendable;
        uint32_t skin = none;    // with one, the joints alone say where the mesh is
        uint32_t weights = none; // in Rig::weights
    };

    enum class Property { translation, rotation, scale, weights };

    struct Channel {
        Property property;
        uint32_t target; // a node, or an entry of Rig::weights
        std::shared_ptr<const Track> track;
    };

    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Shape> shapes;
    std::vector<std::vector<float>> weights; // of morph targets, at rest
    std::vector<Channel> channels;
    double duration = 0; // in seconds, after which it starts again
};

// Moves all that is mounted on the scene's rigs to where it is at `time`, or with none to its rest pose. Returns the
// meshes that it bent.
std::vector<size_t> pose(Scene& scene, std::optional<double> time);

// Puts a model into its rest pose, and takes all that no channel moves off its one rig, so that it costs no more.
void settle(Scene& scene);

} // namespace lamina
