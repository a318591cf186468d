#pragma once

namespace lamina {

// An OpenGL 4.5 context that needs no display, current on this thread while it lives. Make it before any gl::
// object. It takes the first GPU that has OpenGL 4.5, else a software renderer.
class HeadlessContext {
public:
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void start(void* device);
    void stop();

    void* display_ = nullptr;
};

} // namespace lamina
