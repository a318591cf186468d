#pragma once

#include <string>

namespace lamina {

// Sends the next Window to the device that a HeadlessContext would take, if `device` or an environment variable asks
// for one. Only such variables can steer a window, so make this before any thread that reads them.
class Offload {
public:
    explicit Offload(const std::string& device);

    // Once the window is open: throws if `device` asked for another than it got, and notes it if a variable did, or
    // if the window has fallen back to software.
    void check() const;

private:
    bool is_required_;
    std::string name_; // empty if nothing was asked for
};

} // namespace lamina
