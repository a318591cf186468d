#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/platform/device.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>

namespace lamina {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? plain_name(value) : "";
}

bool is_on(const std::string& value) {
    return value == "1" || value == "true" || value == "t" || value == "yes" || value == "y";
}

// Longer numbers are taken for a part of a name, as in "4060".
std::optional<size_t> as_device_number(const std::string& text) {
    if (text.empty() || text.size() > 2 || text.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    return static_cast<size_t>(parse_integer(text));
}

// `place` counts the GPUs from 0, the primary one first.
bool is_requested(const Device& device, size_t place, const DeviceRequest& request) {
    if (request.software || device.kind == Device::Kind::software)
        return request.software && device.kind == Device::Kind::software;
    if (request.nvidia) return device.kind == Device::Kind::nvidia;
    const std::string prime = request.dri_prime.substr(0, request.dri_prime.find('!')); // the mark is for Vulkan
    return !prime.empty() && (as_device_number(prime) == place || prime == prime_tag(device) || prime == device.pci_id);
}

} // namespace

std::string prime_tag(const Device& device) {
    std::string tag = device.pci_slot;
    std::ranges::replace_if(
        tag, [](char letter) { return letter == ':' || letter == '.'; }, '_');
    return tag.empty() ? "" : "pci-" + tag;
}

DeviceRequest DeviceRequest::from_environment() {
    const std::string prime = variable("DRI_PRIME");
    return {is_on(variable("LIBGL_ALWAYS_SOFTWARE")),
            is_on(variable("__NV_PRIME_RENDER_OFFLOAD")) || variable("__GLX_VENDOR_LIBRARY_NAME") == "nvidia",
            prime == "0" ? "" : prime};
}

std::vector<size_t> by_preference(const std::vector<Device>& devices, const DeviceRequest& request) {
    std::vector<size_t> order(devices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t number) {
        return std::pair(devices[number].kind == Device::Kind::software, !devices[number].is_primary);
    });
    for (size_t place = 0; place < order.size(); ++place) {
        if (!is_requested(devices[order[place]], place, request)) continue;
        const auto requested = order.begin() + static_cast<ptrdiff_t>(place);
        std::rotate(order.begin(), requested, requested + 1);
        return order;
    }
    if (request.asks_for_a_gpu())
        log::note("{}, but there is no such GPU; `lamina info` lists the devices",
                  request.nvidia ? "NVIDIA's offload variables are set" : "DRI_PRIME is " + request.dri_prime);
    return order;
}

size_t find_device(const std::vector<Device>& devices, const std::string& wanted) {
    const std::string text = plain_name(wanted);
    const std::optional<size_t> given_number = as_device_number(text);
    std::vector<size_t> fitting;
    std::string list;
    for (size_t number = 0; number < devices.size(); ++number) {
        const std::string name = lower_case(devices[number].name);
        if (given_number ? given_number == number : name.find(text) != std::string::npos) fitting.push_back(number);
        list += fmt::format("\n  {}: {}", number, devices[number].name);
    }
    if (fitting.size() == 1) return fitting.front();
    throw UsageError("--device: '{}' fits {} of these devices:{}", wanted, fitting.empty() ? "none" : "several", list);
}

std::vector<std::pair<std::string, std::string>> offload_variables(const Device& device) {
    const bool nvidia = device.kind == Device::Kind::nvidia;
    // EGL's device without a GPU may still be a layer over one, as in WSL2, which forcing software would switch off.
    const bool software = device.kind == Device::Kind::software &&
                          (gl::is_software_renderer(device.name) || DeviceRequest::from_environment().software);
    return {{"__GLX_VENDOR_LIBRARY_NAME", nvidia ? "nvidia" : "mesa"},
            {"__NV_PRIME_RENDER_OFFLOAD", nvidia && !device.is_primary ? "1" : ""},
            {"DRI_PRIME", device.kind == Device::Kind::mesa ? prime_tag(device) : ""},
            {"LIBGL_ALWAYS_SOFTWARE", software ? "1" : ""}};
}

void note_fall_back_to_software(const std::string& detail) {
    if (gl::driver().software)
        log::note("no GPU is usable{}, so {} draws in software, which is slow", detail.empty() ? "" : " " + detail,
                  gl::driver().renderer.substr(0, gl::driver().renderer.find(' ')));
}

} // namespace lamina
