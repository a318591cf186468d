#pragma once

#include <lamina/base/error.hpp>

#include <optional>
#include <string>

namespace lamina::gl {

// Which column of the table of choices is used.
enum class Profile { gpu, software };

std::string_view name_of(Profile profile);

// Every choice that depends on the driver. The reasons stand beside the values in driver.cpp.
struct Tuning {
    int anisotropy;           // of material textures
    int triangles_per_submit; // a long draw list is handed over in pieces of this size; 0 for all at once
    int patches_per_draw;     // at most; 0 for any number
    bool occlusion_on_cpu;    // hidden triangles are found before the driver sees them
    bool relays_uniforms;     // through the vertex shader, in steps that draw one triangle
    bool mips_on_cpu;         // of material textures
    int frames_in_flight;     // in a benchmark
};

struct DriverOptions {
    std::optional<Profile> profile; // else the one that suits the driver
    bool strict = false;            // a debug context, which reports an error inside the call that causes it
};

struct Driver {
    std::string renderer;
    std::string version;
    bool software = false;
    int max_texture_size = 0;
    int max_texture_layers = 0;

    int max_anisotropy = 1;
    int max_samples = 1;
    bool has_program_binaries = false;
    bool has_llvmpipes_anisotropy = false; // whose faults maps.glsl works around
    Profile profile = Profile::gpu;
    Tuning tuning{};

    std::string description() const { return renderer + ", OpenGL " + version; }
};

using Function = void (*)();

// Makes the current context usable: loads its functions, sends its debug messages to the log and fills driver().
// Throws too_old() if it is below OpenGL 4.5.
void start(Function (*find_function)(const char* name), DriverOptions options = {});

bool is_software_renderer(std::string_view renderer);

// The driver of the context that was started last.
const Driver& driver();

// Says what was found in place of OpenGL 4.5, and what to install.
Error too_old(std::string_view found);

// Names the commands of a scope in RenderDoc and other debuggers.
class DebugGroup {
public:
    explicit DebugGroup(std::string_view label);
    DebugGroup(const DebugGroup&) = delete;
    DebugGroup& operator=(const DebugGroup&) = delete;
    ~DebugGroup();
};

} // namespace lamina::gl
