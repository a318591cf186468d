#include <lamina/io/gltf/draco.hpp>
#include <lamina/io/gltf/primitive.hpp>

#include <algorithm>
#include <numeric>

namespace lamina::gltf {
namespace {

using Attributes = std::map<std::string, int>;

Topology topology_of(int mode) {
    if (mode > TINYGLTF_MODE_TRIANGLE_FAN) throw Error("{} is not a primitive mode", mode);
    if (mode == TINYGLTF_MODE_POINTS) return Topology::points;
    return mode < TINYGLTF_MODE_TRIANGLES ? Topology::lines : Topology::triangles;
}

std::vector<uint32_t> as_list(std::vector<uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_LINE) corners.resize(corners.size() / 2 * 2);
    if (mode == TINYGLTF_MODE_TRIANGLES) corners.resize(corners.size() / 3 * 3);
    if (mode == TINYGLTF_MODE_POINTS || mode == TINYGLTF_MODE_LINE || mode == TINYGLTF_MODE_TRIANGLES) return corners;
    if (mode == TINYGLTF_MODE_LINE_LOOP && corners.size() > 2) corners.push_back(corners.front());
    std::vector<uint32_t> list;
    for (size_t i = 0; i + (mode < TINYGLTF_MODE_TRIANGLES ? 1 : 2) < corners.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        else
            list.insert(list.end(), {corners[i], corners[i + 1]});
    }
    return list;
}

std::vector<uint32_t> up_to(size_t count) {
    std::vector<uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

// Some exporters give all primitives one long list of vertices. Returns those that are used, and renumbers the indices.
std::vector<uint32_t> used_vertices(std::vector<uint32_t>& indices, size_t count) {
    for (const uint32_t index : indices)
        if (index >= count) throw Error("the index {} is past its {} vertices", index, count);
    if (count <= indices.size()) return up_to(count);
    std::vector<uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (uint32_t& index : indices)
        index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    return used;
}

// Scales each vertex's weights to a sum of 1. One that has none follows the first joint.
void normalize_weights(std::span<Influence> influences) {
    float sum = 0;
    for (Influence& influence : influences) {
        if (!(influence.weight > 0) || std::isinf(influence.weight)) influence = {};
        sum += influence.weight;
    }
    if (sum == 0) influences.front().weight = sum = 1;
    for (Influence& influence : influences)
        influence.weight /= sum;
}

class PrimitiveReader {
public:
    PrimitiveReader(const Document& document, const tinygltf::Primitive& primitive)
        : document_(document), primitive_(primitive), draco_(decode_draco(document, primitive)),
          count_(accessor(primitive.attributes, "POSITION").size()) {}

    Geometry read(Bent bent) {
        std::vector<uint32_t> indices = read_indices();
        vertices_ = used_vertices(indices, count_);
        Geometry geometry{read_attributes(primitive_.attributes, {0, 0, 0, 1})};
        if (!indices.empty()) add_bending(geometry, bent);
        geometry.mesh.indices = std::move(indices);
        geometry.mesh.topology = topology_of(primitive_.mode);
        return geometry;
    }

private:
    Accessor accessor(const Attributes& attributes, const std::string& name) const {
        const bool compressed = &attributes == &primitive_.attributes && draco_.attributes.contains(name);
        return compressed ? draco_.attributes.at(name) : Accessor(document_, attributes.at(name));
    }

    Accessor per_vertex(const Attributes& attributes, const std::string& name) const {
        Accessor values = accessor(attributes, name);
        if (values.size() != count_) throw Error("it has {} positions, but {} of {}", count_, values.size(), name);
        return values;
    }

    std::vector<uint32_t> read_indices() {
        if (draco_.triangles && topology_of(primitive_.mode) == Topology::triangles)
            return *std::move(draco_.triangles);
        if (primitive_.indices < 0) return as_list(up_to(count_), primitive_.mode);
        const Accessor source(document_, primitive_.indices);
        std::vector<uint32_t> corners(source.size());
        for (size_t i = 0; i < corners.size(); ++i)
            corners[i] = source.index(i);
        return as_list(std::move(corners), primitive_.mode);
    }

    Mesh read_attributes(const Attributes& attributes, vec4 rest) const {
        Mesh mesh;
        const auto read_into = [&](auto& values, const std::string& name, int least_components) {
            if (!attributes.contains(name)) return;
            const Accessor source = per_vertex(attributes, name);
            if (source.components() < least_components || source.components() > 4)
                throw Error("{} cannot have {} components", name, source.components());
            values.reserve(vertices_.size());
            for (const uint32_t vertex : vertices_)
                values.emplace_back(source.vector(vertex, rest));
        };
        read_into(mesh.positions, "POSITION", 3);
        read_into(mesh.normals, "NORMAL", 3);
        read_into(mesh.tangents, "TANGENT", 3);
        read_into(mesh.uvs, "TEXCOORD_0", 2);
        read_into(mesh.second_uvs, "TEXCOORD_1", 2);
        read_into(mesh.colors, "COLOR_0", 3);
        return mesh;
    }

    std::vector<Influence> read_influences() const {
        constexpr size_t most_sets = 16;
        const auto has = [&](const char* kind, size_t set) {
            return primitive_.attributes.contains(fmt::format("{}_{}", kind, set));
        };
        size_t sets = 0;
        while (has("JOINTS", sets) && has("WEIGHTS", sets))
            ++sets;
        if (sets > most_sets) throw Error("{} sets of joints are past the limit of {}", sets, most_sets);
        std::vector<Influence> influences(vertices_.size() * sets * 4);
        for (size_t set = 0; set < sets; ++set) {
            const Accessor joints = per_vertex(primitive_.attributes, fmt::format("JOINTS_{}", set));
            const Accessor weights = per_vertex(primitive_.attributes, fmt::format("WEIGHTS_{}", set));
            for (size_t i = 0; i < vertices_.size(); ++i)
                for (int k = 0; k < 4; ++k)
                    influences[(i * sets + set) * 4 + size_t(k)] = {joints.index(vertices_[i], k),
                                                                    float(weights.number(vertices_[i], k))};
        }
        for (size_t first = 0; first < influences.size(); first += sets * 4)
            normalize_weights(std::span(influences).subspan(first, sets * 4));
        return influences;
    }

    void add_bending(Geometry& geometry, Bent bent) const {
        Bendable bendable;
        if (bent.by_skin) bendable.influences = read_influences();
        for (const Attributes& target : bent.by_targets ? primitive_.targets : std::span<const Attributes>())
            bendable.targets.push_back(read_attributes(target, vec4(0)));
        if (bendable.influences.empty() && bendable.targets.empty()) return;

        for (const Influence influence : bendable.influences)
            geometry.joints_needed = std::max(geometry.joints_needed, size_t{influence.joint} + 1);
        bendable.base = geometry.mesh;
        const auto drop_unless_morphed = [&](auto attribute) {
            if (std::ranges::all_of(bendable.targets, [&](const Mesh& target) { return (target.*attribute).empty(); }))
                (bendable.base.*attribute).clear();
        };
        drop_unless_morphed(&Mesh::uvs);
        drop_unless_morphed(&Mesh::second_uvs);
        drop_unless_morphed(&Mesh::colors);
        geometry.mesh.rig_vertices = up_to(vertices_.size());
        geometry.bendable = std::make_shared<Bendable>(std::move(bendable));
    }

    const Document& document_;
    const tinygltf::Primitive& primitive_;
    DracoPrimitive draco_;
    size_t count_;                   // of vertices in the file
    std::vector<uint32_t> vertices_; // those of them that are read
};

} // namespace

size_t primitive_count(const Document& document, const tinygltf::Primitive& primitive) {
    if (!primitive.attributes.contains("POSITION")) return 0;
    const int counted = primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
    const size_t corners = item(document.accessors, counted, "accessor").count;
    return corners / (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : primitive.mode == TINYGLTF_MODE_LINE ? 2 : 1);
}

Geometry read_primitive(const Document& document, const tinygltf::Primitive& primitive, Bent bent) {
    if (!primitive.attributes.contains("POSITION")) return {};
    return PrimitiveReader(document, primitive).read(bent);
}

} // namespace lamina::gltf
