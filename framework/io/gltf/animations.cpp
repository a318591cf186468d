#include <lamina/io/gltf/accessors.hpp>
#include <lamina/io/gltf/animations.hpp>
#include <lamina/scene/limits.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <set>

namespace lamina::gltf {
namespace {

constexpr size_t max_numbers = 500'000'000; // in all tracks and weights together

std::vector<int> animations_to_play(const Document& document, const std::string& choice) {
    if (const std::optional<int> one = chosen("animation", choice, names_in(document.animations))) return {*one};
    std::vector<int> played;
    std::set<std::pair<int, bool>> taken; // a node's transform, or its weights
    for (int index = 0; index < count_of(document.animations); ++index) {
        std::vector<std::pair<int, bool>> targets;
        for (const tinygltf::AnimationChannel& channel : document.animations[size_t(index)].channels)
            targets.emplace_back(channel.target_node, channel.target_path == "weights");
        if (std::ranges::any_of(targets, [&](auto target) { return taken.contains(target); })) continue;
        taken.insert(targets.begin(), targets.end());
        played.push_back(index);
    }
    return played;
}

Track::Interpolation interpolation_of(const std::string& name) {
    if (name == "STEP") return Track::Interpolation::step;
    if (name == "CUBICSPLINE") return Track::Interpolation::cubic;
    if (name != "LINEAR") throw Error("'{}' is not an interpolation", name);
    return Track::Interpolation::linear;
}

size_t target_count(const Document& document, const tinygltf::Node& node) {
    size_t count = 0;
    if (node.mesh >= 0)
        for (const tinygltf::Primitive& primitive : item(document.meshes, node.mesh, "mesh").primitives)
            count = std::max(count, primitive.targets.size());
    return count;
}

// Turns the node's matrix into translation, rotation and scale.
void take_apart(Rig::Node& node) {
    const dmat4 matrix = std::exchange(node.matrix, dmat4(1));
    dmat3 axes(matrix);
    node.translation = matrix[3];
    node.scale = {length(axes[0]) * (determinant(axes) < 0 ? -1 : 1), length(axes[1]), length(axes[2])};
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = node.scale[axis] != 0 ? axes[axis] / node.scale[axis] : dmat3(1)[axis];
    const glm::dquat rotation = quat_cast(axes);
    node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
}

struct AnimationReader {
    Nodes& nodes;
    const Document& document;
    std::map<std::tuple<int, int, std::string, bool>, std::shared_ptr<const Track>> tracks;
    size_t numbers = 0;

    void count(size_t more) { require_at_most(max_numbers, numbers += more, "numbers of animation"); }

    std::vector<float> read_numbers(int accessor) {
        const Accessor source(document, accessor);
        count(source.size() * size_t(source.components()));
        std::vector<float> values;
        for (size_t element = 0; element < source.size(); ++element)
            for (int component = 0; component < source.components(); ++component)
                values.push_back(static_cast<float>(source.number(element, component)));
        if (!std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e18f; }))
            throw Error("accessor {} holds a number that is not finite, or past 1e18", accessor);
        return values;
    }

    std::shared_ptr<const Track> track_of(const tinygltf::AnimationSampler& sampler, bool is_rotation, size_t width) {
        auto& track = tracks[{sampler.input, sampler.output, sampler.interpolation, is_rotation}];
        if (!track) {
            track = std::make_shared<Track>(Track{interpolation_of(sampler.interpolation), is_rotation,
                                                  read_numbers(sampler.input), read_numbers(sampler.output)});
            if (track->times.empty() || !std::ranges::is_sorted(track->times)) throw Error("its times don't rise");
        }
        const size_t wanted = track->times.size() * width * (sampler.interpolation == "CUBICSPLINE" ? 3 : 1);
        if (track->values.size() != wanted)
            throw Error("its {} keys need {} numbers, and have {}", track->times.size(), wanted, track->values.size());
        return track;
    }

    // Adds the node's weights to the rig unless they are there.
    uint32_t weights_of(size_t index, const std::vector<double>& at_rest) {
        uint32_t& entry = nodes.weights_of[index];
        if (entry != Rig::none) return entry;
        entry = static_cast<uint32_t>(nodes.rig.weights.size());
        const size_t targets = target_count(document, document.nodes[index]);
        count(targets);
        std::vector<float>& weights = nodes.rig.weights.emplace_back(targets);
        for (size_t i = 0; i < std::min(targets, at_rest.size()); ++i)
            weights[i] = static_cast<float>(at_rest[i]);
        return entry;
    }

    void add_rest_weights() {
        for (const int index : nodes.shown) {
            const tinygltf::Node& node = document.nodes[size_t(index)];
            if (node.mesh < 0 || node.mesh >= count_of(document.meshes)) continue;
            const auto& given = node.weights.empty() ? document.meshes[size_t(node.mesh)].weights : node.weights;
            if (std::ranges::any_of(given, [](double weight) { return weight != 0; })) weights_of(size_t(index), given);
        }
    }

    void add(const tinygltf::AnimationChannel& channel, const tinygltf::AnimationSampler& sampler) {
        static const std::map<std::string, Rig::Property> properties{{"translation", Rig::Property::translation},
                                                                     {"rotation", Rig::Property::rotation},
                                                                     {"scale", Rig::Property::scale},
                                                                     {"weights", Rig::Property::weights}};
        if (!properties.contains(channel.target_path)) return; // an extension's
        const Rig::Property property = properties.at(channel.target_path);
        uint32_t target = item(nodes.in_rig, channel.target_node, "node");
        size_t width = property == Rig::Property::rotation ? 4 : 3;
        if (property == Rig::Property::weights) {
            target = weights_of(size_t(channel.target_node), {});
            width = nodes.rig.weights[target].size();
            if (width == 0) return;
        } else if (Rig::Node& node = nodes.rig.nodes[target]; node.matrix != dmat4(1)) {
            take_apart(node); // the specification forbids this, but exporters do it
        }
        const auto track = track_of(sampler, property == Rig::Property::rotation, width);
        nodes.rig.channels.push_back({property, target, track});
        nodes.rig.duration = std::max<double>(nodes.rig.duration, track->times.back());
    }
};

} // namespace

void add_animation(Nodes& nodes, const Document& document, const std::string& choice) {
    AnimationReader reader{nodes, document};
    reader.add_rest_weights();
    for (const int index : animations_to_play(document, choice)) {
        const tinygltf::Animation& animation = document.animations[size_t(index)];
        at_place(fmt::format("animation {}", index), [&] {
            for (const tinygltf::AnimationChannel& channel : animation.channels)
                reader.add(channel, item(animation.samplers, channel.sampler, "sampler"));
        });
    }
}

} // namespace lamina::gltf
