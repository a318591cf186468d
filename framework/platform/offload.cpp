#include <lamina/base/log.hpp>
#include <lamina/platform/headless_context.hpp>
#include <lamina/platform/offload.hpp>

#include <cstdlib>

namespace lamina {

Offload::Offload(const std::string& device) : is_required_(!device.empty()) {
    if (!is_required_ && !DeviceRequest::from_environment().asks_for_a_gpu()) return;
    const Device chosen = HeadlessContext({}, device).device();
    name_ = chosen.name;
    for (const auto& [name, value] : offload_variables(chosen))
        value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

void Offload::check() const {
    if (name_.empty() && !DeviceRequest::from_environment().software) note_fall_back_to_software("on this display");
    if (name_.empty() || name_ == gl::driver().renderer) return;
    const std::string message = fmt::format("this display gives the window {} in place of {}, which only the commands "
                                            "without a window can use",
                                            gl::driver().renderer, name_);
    if (is_required_) throw Error("--device: {}", message);
    log::note("{}", message);
}

} // namespace lamina
