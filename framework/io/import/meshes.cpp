#include <lamina/base/error.hpp>
#include <lamina/io/import/meshes.hpp>
#include <lamina/io/import/point_normals.hpp>
#include <lamina/io/import/polygon.hpp>
#include <lamina/scene/normals.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>
#include <span>

namespace lamina {
namespace {

Mesh vertices_of(const aiMesh& source) {
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.positions.push_back(glm::make_vec3(&source.mVertices[i].x));
        if (source.HasNormals()) mesh.normals.push_back(glm::make_vec3(&source.mNormals[i].x));
        if (source.HasTextureCoords(0)) mesh.uvs.push_back(glm::make_vec2(&source.mTextureCoords[0][i].x));
        if (source.HasVertexColors(0)) mesh.colors.push_back(glm::make_vec4(&source.mColors[0][i].r));
    }
    const auto is_unset = [](vec4 color) { return all(lessThanEqual(color, vec4(0))); };
    if (std::ranges::all_of(mesh.colors, is_unset)) mesh.colors.clear();
    const auto is_useless = [](vec3 normal) { return !is_finite(normalize(normal)); };
    if (std::ranges::count_if(mesh.normals, is_useless) * 2 > std::ssize(mesh.normals)) mesh.normals.clear();
    return mesh;
}

// The back of a triangle is lit by its normals reversed, so they must point out of its front.
void wind_as_the_normals_point(Mesh& mesh) {
    for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
        const auto edge = [&](int k) { return dvec3(mesh.positions[corner[k]]) - dvec3(mesh.positions[corner[0]]); };
        const dvec3 normal = mesh.normals[corner[0]] + mesh.normals[corner[1]] + mesh.normals[corner[2]];
        if (dot(cross(edge(1), edge(2)), normal) < 0) std::swap(corner[1], corner[2]);
    }
}

} // namespace

void check_indices(const aiMesh& source) {
    if ((source.mNumVertices > 0 && source.mVertices == nullptr) || (source.mNumFaces > 0 && source.mFaces == nullptr))
        throw Error("the file is damaged: a mesh lacks its vertices or its faces");
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
            if (index >= source.mNumVertices)
                throw Error("the index {} is past its mesh's {} vertices", index, source.mNumVertices);
}

std::vector<Mesh> meshes_of(const aiMesh& source) {
    constexpr float crease_degrees = 50;
    const Mesh vertices = vertices_of(source);
    std::vector<Mesh> meshes;
    for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points}) {
        const uint32_t corners = Mesh{.topology = topology}.corners();
        std::vector<uint32_t> indices(topology == Topology::points && source.mNumFaces == 0 ? source.mNumVertices : 0);
        std::iota(indices.begin(), indices.end(), 0U);
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == corners) indices.insert(indices.end(), face.mIndices, face.mIndices + corners);
            if (face.mNumIndices > 3 && corners == 3)
                triangulate({face.mIndices, face.mNumIndices}, vertices.positions, indices);
        }
        if (indices.empty()) continue;

        Mesh& mesh = meshes.emplace_back(vertices);
        mesh.topology = topology;
        mesh.indices = std::move(indices);
        if (topology == Topology::points && mesh.normals.empty() && mesh.colors.empty()) fit_normals(mesh);
        if (topology != Topology::triangles) continue;
        weld(mesh); // Assimp's step for this has a tolerance, which a tiny model falls into
        mesh.normals.empty() ? make_normals(mesh, crease_degrees) : wind_as_the_normals_point(mesh);
    }
    return meshes;
}

} // namespace lamina
