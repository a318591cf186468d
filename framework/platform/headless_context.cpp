#include <lamina/base/files.hpp>
#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/platform/headless_context.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace lamina {
namespace {

// Its context is current while it lives.
using Display = std::unique_ptr<void, void (*)(void*)>;

std::string device_string(EGLDeviceEXT handle, EGLint name) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* text = query(handle, name);
    return text != nullptr ? text : "";
}

// The first word of one of the kernel's files on a device, without "0x".
std::string attribute(const Path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word.starts_with("0x") ? word.substr(2) : word;
}

Device describe(EGLDeviceEXT handle) {
    const std::string extensions = device_string(handle, EGL_EXTENSIONS);
    if (extensions.find("EGL_MESA_device_software") != std::string::npos) return {Device::Kind::software};
    Device device{extensions.find("EGL_NV_device_cuda") != std::string::npos ? Device::Kind::nvidia
                                                                             : Device::Kind::mesa};
    const Path node = device_string(handle, EGL_DRM_DEVICE_FILE_EXT); // "/dev/dri/card1"
    std::error_code absent;
    const Path folder = canonical("/sys/class/drm" / node.filename() / "device", absent);
    if (absent || attribute(folder / "vendor").empty()) return device;
    device.pci_slot = folder.filename().string();
    device.pci_id = attribute(folder / "vendor") + ':' + attribute(folder / "device");
    device.is_primary = attribute(folder / "boot_vga") == "1";
    return device;
}

struct EglDevices {
    std::vector<EGLDeviceEXT> handles;
    std::vector<Device> devices;
};

// EGL's device platform reaches cards without a display, where its other platforms don't.
EglDevices find_egl_devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    constexpr int most = 32;
    std::vector<EGLDeviceEXT> handles(most);
    int count = 0;
    if (query != nullptr) query(most, handles.data(), &count);
    handles.resize(static_cast<size_t>(count));
    std::ranges::stable_sort(handles, {}, [](EGLDeviceEXT handle) {
        const Device::Kind kind = describe(handle).kind;
        return std::pair(kind == Device::Kind::software, kind == Device::Kind::mesa);
    });
    EglDevices found;
    for (EGLDeviceEXT handle : handles) {
        const Device device = describe(handle);
        // Mesa also lists the cards of NVIDIA's own driver, and cannot use them.
        if (!device.pci_slot.empty() && std::ranges::count(found.devices, device.pci_slot, &Device::pci_slot) > 0)
            continue;
        found.handles.push_back(handle);
        found.devices.push_back(device);
    }
    return found;
}

// Asks for any version if 4.5 is refused, so that the message can say what there is.
EGLContext create_context(EGLDisplay display, bool debug) {
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                5,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_CONTEXT_OPENGL_DEBUG,
                                debug ? EGL_TRUE : EGL_FALSE,
                                EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context != EGL_NO_CONTEXT ? context : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
}

void stop_display(void* display) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display); // destroys the context too
}

// Gives the device its name. Null if it has no OpenGL 4.5, and then the name says what it has.
Display start_display(EGLDeviceEXT handle, Device& device, gl::DriverOptions options) {
    Display display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, handle, nullptr), stop_display);
    const auto fail = [&](std::string name) {
        device.name = std::move(name);
        return Display(nullptr, stop_display);
    };
    const std::string which = device.pci_slot.empty() ? "a device" : "the GPU at " + device.pci_slot;
    if (eglInitialize(display.get(), nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        return fail(which + " whose driver doesn't start");
    EGLContext context = create_context(display.get(), options.strict);
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
        return fail(which + " without desktop OpenGL");
    try {
        gl::start(eglGetProcAddress, options);
    } catch (const Error&) {
        return fail(gl::driver().description());
    }
    if (gl::driver().software && device.kind != Device::Kind::software) return fail(which + " without a 3D driver");
    device.name = gl::driver().renderer;
    return display;
}

} // namespace

HeadlessContext::HeadlessContext(gl::DriverOptions options, const std::string& device) {
    auto [handles, devices] = find_egl_devices();
    if (devices.empty()) throw gl::too_old("no EGL driver");
    const DeviceRequest request = DeviceRequest::from_environment();
    std::vector<std::string> failures;
    for (const size_t number :
         device.empty() ? by_preference(devices, request) : std::vector{find_device(list_devices(), device)}) {
        display_ = start_display(handles[number], devices[number], options);
        if (!display_) {
            failures.push_back(devices[number].name);
            continue;
        }
        device_ = devices[number];
        number_ = number;
        const std::string why = failures.empty() ? "" : "lamina needs OpenGL 4.5, but found " + join(failures, "; ");
        if (device.empty() && !request.software) note_fall_back_to_software(why.empty() ? "" : "(" + why + ")");
        if (!why.empty() && !gl::driver().software) log::note("{}, so it uses {}", why, device_.name);
        return;
    }
    throw gl::too_old(failures.front());
}

std::vector<Device> list_devices() {
    auto [handles, devices] = find_egl_devices();
    for (size_t number = 0; number < devices.size(); ++number)
        start_display(handles[number], devices[number], {});
    return devices;
}

} // namespace lamina
