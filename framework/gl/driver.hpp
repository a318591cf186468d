#pragma once

#include <lamina/base/error.hpp>

#include <string>

namespace lamina::gl {

// Every choice that depends on the driver. The reasons stand beside the values in driver.cpp.
struct Tuning {
    int anisotropy;           // of material textures
    int triangles_per_submit; // a long draw list is handed over in pieces of this size; 0 for all at once
    int patches_per_draw;     // at most; 0 for any number
    bool occlusion_on_cpu;    // hidden triangles are found before the driver sees them
    bool relays_uniforms;     // through the vertex shader, in steps that draw one triangle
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
    Tuning tuning{};

    std::string description() const { return renderer + ", OpenGL " + version; }
};

using Function = void (*)();

// Makes the current context usable: loads its functions, sends its debug messages to the log and fills driver().
// Throws too_old() if it is below OpenGL 4.5.
void start(Function (*find_function)(const char* name));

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
