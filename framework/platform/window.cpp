#include <lamina/gl/draw.hpp>
#include <lamina/gl/framebuffer.hpp>
#include <lamina/platform/imgui_layer.hpp>
#include <lamina/platform/window.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdlib>

namespace lamina {
namespace {

static_assert(key_escape == GLFW_KEY_ESCAPE && key_tab == GLFW_KEY_TAB && key_right == GLFW_KEY_RIGHT &&
              key_up == GLFW_KEY_UP && key_f12 == GLFW_KEY_F12 && key_shift == GLFW_KEY_LEFT_SHIFT);

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason given";
}

// Returns why it failed, or nothing. Left to itself, GLFW 3.4 tries Wayland where there is none.
// X11 comes first, since Wayland desktops offer it too, and there the offload variables work with every driver.
std::string start_glfw() {
    const auto is_set = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return "neither DISPLAY nor WAYLAND_DISPLAY is set";
#ifdef GLFW_PLATFORM
    const bool x11 = is_set("DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE;
    glfwInitHint(GLFW_PLATFORM, x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
    return glfwInit() == GLFW_TRUE ? "" : last_glfw_error();
}

// Asks for any version if 4.5 is refused, so that the message can say what there is.
GLFWwindow* open_window(const std::string& title, ivec2 size, gl::DriverOptions options) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.strict ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0); // or a Wayland compositor would let the desktop show through
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    }
    if (window == nullptr) throw gl::too_old(fmt::format("no driver for windows ({})", last_glfw_error()));
    glfwMakeContextCurrent(window);
    gl::start(glfwGetProcAddress, options);
    return window;
}

} // namespace

struct Window::State {
    struct Glfw {
        Glfw() {
            if (const std::string failure = start_glfw(); !failure.empty())
                throw Error("cannot open a window ({}). `lamina render` needs no display", failure);
        }
        Glfw(const Glfw&) = delete;
        Glfw& operator=(const Glfw&) = delete;
        ~Glfw() { glfwTerminate(); } // closes the window too
    };

    State(const std::string& title, ivec2 size, gl::DriverOptions options)
        : window(open_window(title, size, options)), imgui(window) {}

    Glfw glfw;
    GLFWwindow* window;
    ImGuiLayer imgui;
    bool vsync = false;
    std::deque<Event> queue;
    Input input;
    Pointer pointer;
    std::set<int> keys_down;
    std::set<int> held; // those of them that did not go to a text field

    // For the callbacks, each of which is an event.
    static State& of(GLFWwindow* window) {
        State& state = *static_cast<State*>(glfwGetWindowUserPointer(window));
        state.input.any = true;
        return state;
    }

    void listen() {
        using enum Event::Kind;
        glfwSetWindowUserPointer(window, this);
        glfwSetKeyCallback(window, [](GLFWwindow* w, int code, int scancode, int action, int modifiers) {
            if (action == GLFW_REPEAT || code == GLFW_KEY_UNKNOWN) return;
            const bool is_command = code >= GLFW_KEY_ESCAPE || (modifiers & GLFW_MOD_CONTROL) != 0;
            of(w).queue.push_back({key, code, action == GLFW_PRESS, scancode, modifiers, vec2(0), is_command});
        });
        glfwSetCharCallback(window, [](GLFWwindow* w, unsigned code) {
            of(w).queue.push_back({character, static_cast<int>(code)});
        });
        glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int code, int action, int) {
            if (code < count_of(Pointer().down)) of(w).queue.push_back({button, code, action == GLFW_PRESS});
        });
        glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
            of(w).queue.push_back({.kind = move, .value = {x, y}});
        });
        glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
            of(w).queue.push_back({.kind = scroll, .value = {x, y}});
        });
        glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
            of(w).input.dropped.assign(paths, paths + count);
        });
        glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { of(w); });
        glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { of(w); });
        glfwSetWindowCloseCallback(window, [](GLFWwindow* w) { of(w); });
    }

    void apply_key(int code, bool down) {
        const int known_as = code == GLFW_KEY_RIGHT_SHIFT ? key_shift : code;
        if (!down) {
            keys_down.erase(code);
            held.erase(known_as);
            return;
        }
        keys_down.insert(code);
        if (ImGui::GetIO().WantTextInput) return;
        held.insert(known_as);
        input.pressed.insert(known_as);
    }

    void apply(const Event& event) {
        if (event.kind == Event::Kind::move) pointer.position = event.value;
        if (event.kind == Event::Kind::button) pointer.down[static_cast<size_t>(event.code)] = event.down;
        if (event.kind == Event::Kind::key) apply_key(event.code, event.down);
        if (event.kind == Event::Kind::scroll) input.scroll += event.value.y;
    }

    // Starts ImGui's frame, and turns the moves that it doesn't want into drags.
    void take_events() {
        const Pointer before = pointer;
        const std::vector<Event> events = take_frame_of_events(queue);
        for (const Event& event : events)
            apply(event);
        imgui.begin_frame(events, pointer, keys_down);
        input.held = held;
        input.held.insert(input.pressed.begin(), input.pressed.end());
        input.clicked = !queue.empty() || before.down != pointer.down;
        input.any |= !events.empty() || !input.held.empty() || std::ranges::count(pointer.down, true) > 0;
        if (ImGui::GetIO().WantCaptureMouse) {
            input.scroll = 0;
            return;
        }
        const vec2 moved = (pointer.position - before.position) / ImGui::GetIO().DisplaySize.y;
        if (before.down[0]) input.left_drag = moved;
        if (before.down[1]) input.right_drag = moved;
        if (before.down[2]) input.middle_drag = moved;
    }
};

bool has_display() {
    const bool found = start_glfw().empty();
    glfwTerminate();
    return found;
}

Window::Window(const std::string& title, ivec2 size, gl::DriverOptions options)
    : state_(std::make_unique<State>(title, size, options)) {
    state_->listen();
    set_vsync(true);
}

Window::~Window() = default;

bool Window::wait(double seconds) {
    const auto has_news = [&] { return state_->input.any || !state_->queue.empty(); };
    if (!has_news()) glfwWaitEventsTimeout(seconds);
    return has_news();
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(state_->window, title.c_str());
}

void Window::set_vsync(bool on) {
    state_->vsync = on;
    glfwSwapInterval(on ? 1 : 0);
}

bool Window::has_vsync() const {
    return state_->vsync;
}

Input Window::begin_frame() {
    glfwPollEvents();
    while (!closed() && (area(size()) == 0 || glfwGetWindowAttrib(state_->window, GLFW_ICONIFIED) == GLFW_TRUE))
        glfwWaitEvents();
    state_->take_events();
    return std::exchange(state_->input, {});
}

void Window::end_frame() {
    gl::Framebuffer::window(size()).bind();
    gl::reset_state();
    state_->imgui.draw();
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
