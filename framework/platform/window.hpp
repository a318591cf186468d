#pragma once

#include <lamina/gl/driver.hpp>
#include <lamina/platform/input.hpp>

#include <memory>
#include <string>

namespace lamina {

bool has_display();

// A window with an OpenGL 4.5 context and Dear ImGui attached. Make it before any gl:: object.
class Window {
public:
    Window(const std::string& title, ivec2 size, gl::DriverOptions options = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Until something happens, which makes it true, or the time is up.
    bool wait(double seconds);

    // Collects events and starts an ImGui frame. Waits while the window is minimised.
    Input begin_frame();

    // Draws ImGui's frame over the window's pixels, and shows them.
    void end_frame();

    void set_title(const std::string& title);

    // With vertical sync, which is on at first, end_frame waits for the monitor.
    void set_vsync(bool on);
    bool has_vsync() const;

    bool closed() const;
    ivec2 size() const; // in pixels

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace lamina
