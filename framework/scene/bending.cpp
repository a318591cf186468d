#include <lamina/base/parallel.hpp>
#include <lamina/scene/bending.hpp>
#include <lamina/scene/limits.hpp>

namespace lamina {
namespace {

template <class Value>
std::vector<Value> morphed(const Bendable& bendable, std::vector<Value> Mesh::*attribute,
                           std::span<const float> weights) {
    std::vector<Value> values = bendable.base.*attribute;
    for (size_t target = 0; target < bendable.targets.size() && !values.empty(); ++target) {
        if (weights[target] == 0) continue;
        for (size_t i = 0; const Value offset : bendable.targets[target].*attribute)
            values[i++] += weights[target] * offset;
    }
    return values;
}

void skin_vertex(Mesh& mesh, size_t vertex, std::span<const Influence> influences, std::span<const mat4> joints) {
    mat4 blend(0);
    for (const Influence influence : influences)
        if (influence.weight != 0) blend += joints[influence.joint] * influence.weight;
    mesh.positions[vertex] = blend * vec4(mesh.positions[vertex], 1);
    if (mesh.normals.empty()) return;

    // Only directions matter from here on, and products of a tiny or huge scale would leave a float's range.
    mat3 axes(blend);
    axes /= largest(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
    const mat3 cofactors(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    const float handedness = dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
    mesh.normals[vertex] = normalize(cofactors * mesh.normals[vertex]) * handedness;
    if (mesh.tangents.empty()) return;
    vec4& tangent = mesh.tangents[vertex];
    tangent = vec4(normalize(axes * vec3(tangent)), tangent.w * handedness);
}

void skin(Mesh& mesh, std::span<const Influence> influences, std::span<const mat4> joints) {
    constexpr size_t at_once = 4096;
    const size_t count = mesh.positions.size();
    const size_t each = influences.size() / count;
    parallel_for((count + at_once - 1) / at_once, [&](size_t run) {
        for (size_t vertex = run * at_once; vertex < std::min(count, (run + 1) * at_once); ++vertex)
            skin_vertex(mesh, vertex, influences.subspan(vertex * each, each), joints);
    });
}

} // namespace

void bend(Mesh& mesh, const Bendable& bendable, std::span<const float> weights, std::span<const mat4> joints) {
    const auto each_attribute = [](auto visit) {
        visit(&Mesh::positions);
        visit(&Mesh::normals);
        visit(&Mesh::tangents);
        visit(&Mesh::uvs);
        visit(&Mesh::second_uvs);
        visit(&Mesh::colors);
    };
    Mesh bent;
    each_attribute([&](auto attribute) { bent.*attribute = morphed(bendable, attribute, weights); });
    if (!joints.empty() && !bendable.influences.empty()) skin(bent, bendable.influences, joints);

    each_attribute([&]<class Value>(std::vector<Value> Mesh::*attribute) {
        if ((bent.*attribute).empty()) return;
        for (size_t i = 0; Value & value : mesh.*attribute) {
            const Value moved = (bent.*attribute)[mesh.rig_vertices[i++]];
            value = in_range(moved) ? moved : Value(0);
        }
    });
    if (bent.normals.empty()) mesh.normals.clear();
    fill_in_normals(mesh);
}

} // namespace lamina
