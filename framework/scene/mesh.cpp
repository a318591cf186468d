#include <lamina/scene/limits.hpp>
#include <lamina/scene/mesh.hpp>

#include <algorithm>
#include <numeric>

namespace lamina {
namespace {

template <class MeshType, class Visit>
void for_each_attribute(MeshType& mesh, Visit visit) {
    visit(mesh.positions);
    visit(mesh.normals);
    visit(mesh.uvs);
    visit(mesh.tangents);
    visit(mesh.colors);
    visit(mesh.lightmap_uvs);
    visit(mesh.second_uvs);
}

void validate_layout(const Mesh& mesh) {
    const size_t count = mesh.positions.size();
    for_each_attribute(mesh, [&](const auto& values) {
        if (!values.empty() && values.size() != count)
            throw Error("it has {} positions, but {} of another attribute", count, values.size());
    });
    if (!mesh.rig_vertices.empty() && mesh.rig_vertices.size() != count) throw Error("a rig bends only part of it");
    if (mesh.has_billboards() && mesh.uvs.size() != count) throw Error("its billboards have no sizes");
    if (mesh.indices.size() % mesh.corners() != 0)
        throw Error("{} indices are not whole {}", mesh.indices.size(), mesh.corners() == 2 ? "lines" : "triangles");
    const auto check = [&](const std::vector<uint32_t>& indices) {
        for (const uint32_t index : indices)
            if (index >= count) throw Error("the index {} is past its {} vertices", index, count);
    };
    check(mesh.indices);
    for (const Mesh::Level& level : mesh.levels) {
        if (level.indices.empty() || level.indices.size() % 3 != 0) throw Error("a level is not whole triangles");
        check(level.indices);
    }
}

size_t drop_broken_primitives(Mesh& mesh) {

    const auto is_sound = [&](uint32_t index) { return in_range(mesh.positions[index]); };
    const size_t before = mesh.indices.size();
    const uint32_t step = mesh.corners();
    auto kept = mesh.indices.begin();
    for (auto corners = kept; corners != mesh.indices.end(); corners += step)
        if (std::all_of(corners, corners + step, is_sound)) kept = std::copy_n(corners, step, kept);
    mesh.indices.erase(kept, mesh.indices.end());
    return (before - mesh.indices.size()) / step;
}

// Points that were sampled from a surface just cover it, and a few points stay dots.
float fitting_point_size(const Mesh& mesh) {
    if (mesh.indices.empty()) return 0;
    const double share = std::min(1.2 / std::sqrt(double(mesh.indices.size())), 0.01);
    return static_cast<float>(bounds_of(mesh).diagonal() * share);
}

// Gives every triangle corners of its own.
void unweld(Mesh& mesh) {
    select_vertices(mesh, mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

bool too_short(vec3 direction) {
    return dot(direction, direction) < 1e-12f;
}

} // namespace

void add_billboard(Mesh& mesh, vec3 position, vec2 size, vec4 color, bool upright) {
    mesh.topology = upright ? Topology::upright_billboards : Topology::billboards;
    mesh.indices.push_back(static_cast<uint32_t>(mesh.positions.size()));
    mesh.positions.push_back(position);
    mesh.normals.emplace_back(0, 1, 0);
    mesh.uvs.push_back(size);
    mesh.colors.push_back(color);
}

Bounds bounds_of(const Mesh& mesh, size_t vertex) {
    const dvec3 point = mesh.positions[vertex];
    if (!mesh.has_billboards()) return {point, point};
    const dvec2 size = abs(mesh.uvs[vertex]);
    if (mesh.topology == Topology::billboards) return Bounds{point, point}.grown(length(size) / 2);
    return {point - dvec3(size.x / 2, 0, size.x / 2), point + dvec3(size.x / 2, size.y, size.x / 2)};
}

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const uint32_t index : mesh.indices)
        bounds.add(bounds_of(mesh, index));
    return bounds;
}

void select_vertices(Mesh& mesh, const std::vector<uint32_t>& vertices) {
    mesh.levels.clear();
    const auto select = [&](auto& values) {
        if (values.empty()) return;
        const auto all = std::exchange(values, {});
        values.reserve(vertices.size());
        for (const uint32_t index : vertices)
            values.push_back(all[index]);
    };
    for_each_attribute(mesh, select);
    select(mesh.rig_vertices);
}

void validate(const Mesh& mesh) {
    validate_layout(mesh);
    if (mesh.normals.size() != mesh.positions.size()) throw Error("it has no normals; repair() makes them");
    for_each_attribute(mesh, [](const auto& values) {
        if (!std::ranges::all_of(values, [](auto value) { return in_range(value); }))
            throw Error("it holds a number that is not finite, or past 1e18");
    });
}

void fill_in_normals(Mesh& mesh) {
    mesh.normals.resize(mesh.positions.size(), vec3(0));
    if (mesh.topology != Topology::triangles || std::ranges::none_of(mesh.normals, too_short)) return;
    std::vector<dvec3> sums(mesh.positions.size(), dvec3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t k) { return dvec3(mesh.positions[mesh.indices[first + k]]); };
        const dvec3 weighted = cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t k = 0; k < 3; ++k)
            sums[mesh.indices[first + k]] += weighted;
    }
    for (size_t i = 0; i < sums.size(); ++i)
        if (too_short(mesh.normals[i])) mesh.normals[i] = sums[i] == dvec3(0) ? dvec3(0, 1, 0) : normalize(sums[i]);
}

size_t repair(Mesh& mesh) {
    validate_layout(mesh);
    if (mesh.has_billboards()) return 0;
    const size_t dropped = drop_broken_primitives(mesh);
    for_each_attribute(mesh, [](auto& values) {
        for (auto& value : values)
            if (!in_range(value)) value = std::remove_reference_t<decltype(value)>(0);
    });
    if (mesh.normals.empty() || std::ranges::any_of(mesh.tangents, [](vec4 tangent) { return too_short(tangent); }))
        mesh.tangents.clear();
    if (mesh.normals.empty() && mesh.topology == Topology::triangles) unweld(mesh);
    if (mesh.topology == Topology::points && mesh.point_size == 0) mesh.point_size = fitting_point_size(mesh);
    fill_in_normals(mesh);
    return dropped;
}

} // namespace lamina
