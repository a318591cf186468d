#include <lamina/gl/fence.hpp>

#include <glad/gl.h>

namespace lamina::gl {

Fence::Fence()
    : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
            [](void* sync) { glDeleteSync(static_cast<GLsync>(sync)); }) {
    glFlush();
}

void Fence::wait() const {
    constexpr GLuint64 second = 1'000'000'000;
    while (glClientWaitSync(static_cast<GLsync>(sync_.get()), 0, second) == GL_TIMEOUT_EXPIRED) {
    }
}

} // namespace lamina::gl
