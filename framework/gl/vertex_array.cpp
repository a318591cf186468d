#include <lamina/gl/vertex_array.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

unsigned create_vertex_array() {
    unsigned id = 0;
    glCreateVertexArrays(1, &id);
    return id;
}

} // namespace

VertexArray::VertexArray() : Object(create_vertex_array(), [](unsigned id) { glDeleteVertexArrays(1, &id); }) {}

VertexArray& VertexArray::feed(int location, const Buffer& buffer, Layout layout, Per per) {
    const auto slot = static_cast<unsigned>(location); // each input has the binding point of its own number
    glEnableVertexArrayAttrib(id(), slot);
    glVertexArrayVertexBuffer(id(), slot, buffer.id(), layout.offset, layout.stride);
    glVertexArrayBindingDivisor(id(), slot, per == Per::instance ? 1 : 0);
    if (layout.integers)
        glVertexArrayAttribIFormat(id(), slot, layout.components, GL_INT, 0);
    else
        glVertexArrayAttribFormat(id(), slot, layout.components, GL_FLOAT, GL_FALSE, 0);
    return *this;
}

VertexArray& VertexArray::indices(const Buffer& buffer) {
    glVertexArrayElementBuffer(id(), buffer.id());
    has_indices_ = true;
    return *this;
}

} // namespace lamina::gl
