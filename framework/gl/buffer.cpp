#include <lamina/gl/buffer.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

unsigned create() {
    unsigned id = 0;
    glCreateBuffers(1, &id);
    return id;
}

} // namespace

Buffer::Buffer() : Object(create(), [](unsigned id) { glDeleteBuffers(1, &id); }) {}

void Buffer::store(std::span<const std::byte> bytes, bool changes_often) {
    size_ = bytes.size();
    glNamedBufferData(id(), std::ssize(bytes), bytes.data(), changes_often ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

void Buffer::store_at(size_t offset, std::span<const std::byte> bytes) {
    glNamedBufferSubData(id(), static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

void Buffer::read_into(std::span<std::byte> bytes) const {
    glGetNamedBufferSubData(id(), 0, std::ssize(bytes), bytes.data());
}

} // namespace lamina::gl
