#pragma once

#include <lamina/gl/driver.hpp>
#include <lamina/platform/device.hpp>

#include <memory>

namespace lamina {

// An OpenGL 4.5 context that needs no display, current on this thread while it lives. Make it before any gl:: object.
class HeadlessContext {
public:
    // `device` is one of list_devices(), by its number or a part of its name. Without it, this takes the GPU that a
    // window would get, else any GPU that has OpenGL 4.5, else a software renderer.
    explicit HeadlessContext(gl::DriverOptions options = {}, const std::string& device = "");

    const Device& device() const { return device_; }
    size_t device_number() const { return number_; }

private:
    std::unique_ptr<void, void (*)(void*)> display_{nullptr, nullptr};
    Device device_;
    size_t number_ = 0;
};

// GPUs first. Each is started to learn its name, so call this while there is no context.
std::vector<Device> list_devices();

} // namespace lamina
