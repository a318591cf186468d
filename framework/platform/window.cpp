#include <lamina/gl/draw.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/gl/framebuffer.hpp>
#include <lamina/platform/window.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <deque>

namespace lamina {
namespace {

static_assert(key_escape == GLFW_KEY_ESCAPE && key_tab == GLFW_KEY_TAB && key_right == GLFW_KEY_RIGHT &&
              key_up == GLFW_KEY_UP && key_f12 == GLFW_KEY_F12 && key_shift == GLFW_KEY_LEFT_SHIFT);

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason given";
}

struct Glfw {
    Glfw() {
        if (glfwInit() == GLFW_FALSE)
            throw Error("cannot open a window ({}). `lamina render` needs no display", last_glfw_error());
    }
    Glfw(const Glfw&) = delete;
    Glfw& operator=(const Glfw&) = delete;
    ~Glfw() { glfwTerminate(); } // closes the window too
};

// Asks for any version if 4.5 is refused, so that the message can say what there is.
GLFWwindow* open(const std::string& title, ivec2 size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    }
    if (window == nullptr) throw gl::too_old(fmt::format("no driver for windows ({})", last_glfw_error()));
    glfwMakeContextCurrent(window);
    gl::start(glfwGetProcAddress);
    glfwSwapInterval(1);
    return window;
}

// Where the pointer is and which buttons are down: left, right, middle.
struct Pointer {
    vec2 position{-1};
    std::array<bool, 3> down{};
};

} // namespace

struct Window::State {
    Glfw glfw;
    GLFWwindow* window = nullptr;
    Input input;
    std::set<int> keys_down;
    // ImGui looks at the pointer once a frame. When frames are slow it would miss clicks, or see them where the
    // pointer went afterwards, so each change of buttons is queued with its position and shown for one frame.
    std::deque<Pointer> clicks;
    Pointer pointer;
    Pointer shown;

    std::set<int> typed; // ImGui would likewise miss a key that goes down and up within one frame

    // For the callbacks, each of which is an event.
    static State& of(GLFWwindow* window) {
        State& state = *static_cast<State*>(glfwGetWindowUserPointer(window));
        state.input.any = true;
        return state;
    }

    void on_key(int key, int action) {
        if (key == GLFW_KEY_RIGHT_SHIFT) key = key_shift;
        if (action == GLFW_RELEASE) keys_down.erase(key);
        if (action == GLFW_PRESS && key >= 0) typed.insert(key);
        if (action != GLFW_PRESS || ImGui::GetIO().WantTextInput) return;
        keys_down.insert(key);
        input.pressed.insert(key);
    }

    void on_button(size_t button, int action) {
        if (button >= pointer.down.size()) return;
        if (pointer.position != (clicks.empty() ? shown : clicks.back()).position) clicks.push_back(pointer);
        pointer.down[button] = action == GLFW_PRESS;
        clicks.push_back(pointer);
    }

    void listen() {
        glfwSetWindowUserPointer(window, this);
        glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int, int action, int) { of(w).on_key(key, action); });
        glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int) {
            of(w).on_button(static_cast<size_t>(button), action);
        });
        glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) { of(w).pointer.position = {x, y}; });
        glfwSetScrollCallback(window,
                              [](GLFWwindow* w, double, double y) { of(w).input.scroll += static_cast<float>(y); });
        glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
            of(w).input.dropped.assign(paths, paths + count);
        });
        glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { of(w); });
        glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { of(w); });
        glfwSetWindowCloseCallback(window, [](GLFWwindow* w) { of(w); });
    }

    // Shows ImGui the next state of the pointer, and turns what it doesn't want into drags.
    void advance_pointer() {
        const Pointer before = std::exchange(shown, clicks.empty() ? pointer : clicks.front());
        if (!clicks.empty()) clicks.pop_front();
        ImGuiIO& io = ImGui::GetIO();
        io.MousePos = {shown.position.x, shown.position.y};
        std::ranges::copy(shown.down, io.MouseDown);
        for (const int key : typed)
            io.KeysDown[key] = true;
        io.KeyCtrl |= typed.contains(GLFW_KEY_LEFT_CONTROL) || typed.contains(GLFW_KEY_RIGHT_CONTROL);
        ImGui::NewFrame();
        input.clicked = !clicks.empty() || before.down != shown.down;
        input.any |= input.clicked || std::ranges::count(shown.down, true) > 0;
        if (io.WantCaptureMouse) {
            input.scroll = 0;
            return;
        }
        const vec2 moved = (shown.position - before.position) / io.DisplaySize.y;
        if (before.down[0]) input.left_drag = moved;
        if (before.down[1]) input.right_drag = moved;
        if (before.down[2]) input.middle_drag = moved;
    }

    void start_imgui() const {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        float scale = 1;
        glfwGetWindowContentScale(window, &scale, nullptr);
        ImFontConfig font;
        font.SizePixels = 13 * std::max(std::round(scale), 1.f); // a pixel font, sharp at whole multiples
        ImGui::GetIO().Fonts->AddFontDefault(&font);
        ImGui::GetStyle().ScaleAllSizes(font.SizePixels / 13);
        ImGui_ImplGlfw_InitForOpenGL(window, true); // passes events on to the callbacks above
        ImGui_ImplOpenGL3_Init("#version 450 core");
    }
};

bool has_display() {
    const bool found = glfwInit() == GLFW_TRUE;
    glfwTerminate();
    return found;
}

Window::Window(const std::string& title, ivec2 size) : state_(std::make_unique<State>()) {
    state_->window = open(title, size);
    state_->listen();
    state_->start_imgui();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Window::wait(double seconds) {
    if (!state_->input.any) glfwWaitEventsTimeout(seconds);
    return state_->input.any;
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(state_->window, title.c_str());
}

Input Window::begin_frame() {
    glfwPollEvents();
    while (!closed() && (area(size()) == 0 || glfwGetWindowAttrib(state_->window, GLFW_ICONIFIED) == GLFW_TRUE))
        glfwWaitEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    state_->advance_pointer();
    Input input = std::exchange(state_->input, {});
    input.held = state_->keys_down;
    input.held.insert(input.pressed.begin(), input.pressed.end());
    input.any |= !input.held.empty();
    return input;
}

void Window::end_frame() {
    ImGui::Render();
    for (const int key : std::exchange(state_->typed, {}))
        ImGui::GetIO().KeysDown[key] = glfwGetKey(state_->window, key) == GLFW_PRESS;
    gl::Framebuffer::window(size()).bind();
    gl::reset_state();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(state_->window);
}

bool Window::closed() const {
    return glfwWindowShouldClose(state_->window) == GLFW_TRUE;
}

ivec2 Window::size() const {
    ivec2 pixels;
    glfwGetFramebufferSize(state_->window, &pixels.x, &pixels.y);
    return pixels;
}

} // namespace lamina
