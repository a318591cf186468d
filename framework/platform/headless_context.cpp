#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/platform/headless_context.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

namespace lamina {
namespace {

bool is_software(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query(device, EGL_EXTENSIONS);
    return extensions != nullptr && std::string_view(extensions).find("device_software") != std::string_view::npos;
}

// GPUs first. EGL's device platform reaches cards without a display, where its other platforms don't.
std::vector<EGLDeviceEXT> devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    constexpr int most = 32;
    std::vector<EGLDeviceEXT> found(most);
    int count = 0;
    if (query != nullptr) query(most, found.data(), &count);
    found.resize(static_cast<size_t>(count));
    const char* software = std::getenv("LIBGL_ALWAYS_SOFTWARE"); // Mesa's switch, which it ignores on this platform
    const bool software_first = software != nullptr && std::string_view(software) != "0";
    std::stable_partition(found.begin(), found.end(),
                          [&](EGLDeviceEXT device) { return is_software(device) == software_first; });
    return found;
}

// Asks for any version if 4.5 is refused, so that the message can say what there is.
EGLContext create_context(EGLDisplay display) {
    constexpr std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    5,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_CONTEXT_OPENGL_DEBUG,
                                    EGL_TRUE,
                                    EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context != EGL_NO_CONTEXT ? context : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
}

} // namespace

HeadlessContext::HeadlessContext() {
    std::optional<Error> first_failure;
    for (EGLDeviceEXT device : devices()) {
        try {
            start(device);
            return;
        } catch (const Error& error) {
            stop();
            if (!first_failure) first_failure = error;
        }
    }
    throw first_failure.value_or(gl::too_old("no EGL driver"));
}

HeadlessContext::~HeadlessContext() {
    stop();
}

void HeadlessContext::start(void* device) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        throw gl::too_old("an EGL driver that doesn't start");
    EGLContext context = create_context(display_);
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
        throw gl::too_old("an EGL driver without desktop OpenGL");
    gl::start(eglGetProcAddress);
}

void HeadlessContext::stop() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_); // destroys the context too
}

} // namespace lamina
