#pragma once

#include <lamina/platform/events.hpp>
#include <lamina/platform/input.hpp>

#include <array>

struct GLFWwindow;

namespace lamina {

struct Pointer {
    vec2 position{-1};
    std::array<bool, 3> down{}; // left, right, middle
};

// Dear ImGui on a window whose context is current. All that differs between its versions is in here.
class ImGuiLayer {
public:
    explicit ImGuiLayer(GLFWwindow* window);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ImGuiLayer& operator=(const ImGuiLayer&) = delete;
    ~ImGuiLayer();

    // `pointer` and `keys_down` are as the frame's events have left them.
    void begin_frame(const std::vector<Event>& events, const Pointer& pointer, const std::set<int>& keys_down);

    // Draws into the framebuffer that is bound.
    void draw();

private:
    GLFWwindow* window_;
};

} // namespace lamina
