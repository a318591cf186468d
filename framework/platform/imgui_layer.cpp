#include <lamina/platform/imgui_layer.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace lamina {
namespace {

// Overrides what ImGui's GLFW backend has polled, which is the state now and not as of the frame's events.
#if IMGUI_VERSION_NUM < 18700
void set_state(ImGuiIO& io, const Pointer& pointer, bool control, bool shift) {
    io.MousePos = {pointer.position.x, pointer.position.y};
    std::ranges::copy(pointer.down, io.MouseDown);
    io.KeyCtrl = control;
    io.KeyShift = shift;
}
#else
#if IMGUI_VERSION_NUM < 18900
#define ImGuiMod_Ctrl ImGuiKey_ModCtrl
#define ImGuiMod_Shift ImGuiKey_ModShift
#endif
void set_state(ImGuiIO& io, const Pointer& pointer, bool control, bool shift) {
    io.ConfigInputTrickleEventQueue = false; // take_frame_of_events has spread them over frames
    io.AddMousePosEvent(pointer.position.x, pointer.position.y);
    for (int button = 0; const bool down : pointer.down)
        io.AddMouseButtonEvent(button++, down);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}
#endif

// The monitor's scale, less the part that the window system applies by itself, as Wayland does.
float interface_scale(GLFWwindow* window) {
    float scale = 1;
    int width = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window, &scale, nullptr);
    glfwGetWindowSize(window, &width, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return scale * static_cast<float>(width) / static_cast<float>(std::max(pixels, 1));
}

} // namespace

ImGuiLayer::ImGuiLayer(GLFWwindow* window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    const float scale = std::max(std::round(interface_scale(window)), 1.f); // a pixel font is sharp at whole multiples
    ImFontConfig font;
    font.SizePixels = 13 * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&font);
    ImGui::GetStyle().ScaleAllSizes(scale);
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    ImGui_ImplOpenGL3_Init("#version 450 core");
}

ImGuiLayer::~ImGuiLayer() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiLayer::begin_frame(const std::vector<Event>& events, const Pointer& pointer, const std::set<int>& keys_down) {
    for (const Event& event : events) {
        if (event.kind == Event::Kind::key)
            ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.down ? GLFW_PRESS : GLFW_RELEASE,
                                       event.modifiers);
        if (event.kind == Event::Kind::character)
            ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code));
        if (event.kind == Event::Kind::scroll) ImGui_ImplGlfw_ScrollCallback(window_, event.value.x, event.value.y);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    set_state(ImGui::GetIO(), pointer,
              keys_down.contains(GLFW_KEY_LEFT_CONTROL) || keys_down.contains(GLFW_KEY_RIGHT_CONTROL),
              keys_down.contains(GLFW_KEY_LEFT_SHIFT) || keys_down.contains(GLFW_KEY_RIGHT_SHIFT));
    ImGui::NewFrame();
}

void ImGuiLayer::draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace lamina
