#pragma once

#include <lamina/gl/draw.hpp>

namespace lamina::gl {

// The buffers and the vertex array of a plain mesh, with positions at location 0 and normals at location 1.
class IndexedMesh {
public:
    // From anything that has these three arrays, such as a lamina::Mesh.
    template <class Arrays>
    explicit IndexedMesh(const Arrays& mesh)
        : positions_(mesh.positions), normals_(mesh.normals), indices_(mesh.indices), count_(count_of(mesh.indices)) {
        vertices_.attribute<vec3>(0, positions_).attribute<vec3>(1, normals_).indices(indices_);
    }

    void draw(const Program& program, const DrawState& state) const { gl::draw(program, vertices_, count_, state); }

private:
    Buffer positions_;
    Buffer normals_;
    Buffer indices_;
    VertexArray vertices_;
    int count_;
};

} // namespace lamina::gl
