#pragma once

#include <string>
#include <vector>

// Which GPU draws, on a machine that has several. A window gets the one that the window system gives it, so the rules
// here make the same choice for a context without a display.
namespace lamina {

// A GPU or a software renderer, as EGL lists it.
struct Device {
    enum class Kind { mesa, nvidia, software }; // Mesa's driver for a GPU, NVIDIA's own, or no GPU

    Kind kind = Kind::mesa;
    std::string pci_slot;    // "0000:01:00.0"; empty if it is not on that bus
    std::string pci_id;      // vendor and model: "10de:2520"
    bool is_primary = false; // the screen is on it
    std::string name;        // OpenGL's renderer, or why it has no OpenGL 4.5. Empty until it has been tried
};

// Its slot as DRI_PRIME takes it: "pci-0000_01_00_0".
std::string prime_tag(const Device& device);

// What the environment's variables ask for.
struct DeviceRequest {
    bool software = false; // LIBGL_ALWAYS_SOFTWARE
    bool nvidia = false;   // __NV_PRIME_RENDER_OFFLOAD or __GLX_VENDOR_LIBRARY_NAME
    std::string dri_prime; // DRI_PRIME, as in Mesa's manual: "1", "pci-0000_01_00_0" or "10de:2520"

    static DeviceRequest from_environment();

    bool asks_for_a_gpu() const { return !software && (nvidia || !dri_prime.empty()); }
};

// The numbers of all devices in the order in which to try them: what was asked for, the primary GPU, the other GPUs,
// and software. A note says so if the request names none of them.
std::vector<size_t> by_preference(const std::vector<Device>& devices, const DeviceRequest& request);

// `wanted` is a device's number, or a part of its name in any letter case. Throws unless it fits exactly one.
size_t find_device(const std::vector<Device>& devices, const std::string& wanted);

// The variables that send a window to a device. One with an empty value is to be unset.
std::vector<std::pair<std::string, std::string>> offload_variables(const Device& device);

// Says so if the context that was started last draws in software. `detail` follows "no GPU is usable".
void note_fall_back_to_software(const std::string& detail);

} // namespace lamina
