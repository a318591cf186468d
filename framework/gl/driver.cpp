#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

constexpr Tuning gpu_tuning{
    .anisotropy = 8,           // texture units do it in hardware
    .triangles_per_submit = 0, // the GPU already works while commands are issued
    .patches_per_draw = 0,     // fewer draws are faster
    .occlusion_on_cpu = false, // it rejects a triangle faster than the CPU can test one
    .relays_uniforms = false,  // they are what it reads fastest
    .mips_on_cpu = false,      // it makes them in no time
    .frames_in_flight = 2,     // the CPU issues one while the GPU draws the other, as in any real program
};

constexpr Tuning software_tuning{
    .anisotropy = 1,              // llvmpipe's anisotropic filter costs over ten times its trilinear one
    .triangles_per_submit = 8192, // its rasteriser threads idle until the calling thread submits what it has binned
    .patches_per_draw = 2,        // the time of its tessellator grows with the square of a draw's patches
    .occlusion_on_cpu = true,     // testing a triangle costs a fraction of what llvmpipe spends on rejecting it
    .relays_uniforms = true,      // see uniform_relay.hpp
    .mips_on_cpu = true,          // llvmpipe draws each level of each layer, with a shader that it compiles first
    .frames_in_flight = 1,        // the same cores issue and draw, so there is little to overlap
};

Driver current; // OpenGL's functions are global too

std::string text(GLenum name) {
    const GLubyte* value = glGetString(name);
    return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

int integer(GLenum name) {
    int value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void GLAD_API_PTR on_message(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                             const GLchar* message, const void* /*user*/) {
    log::write(type == GL_DEBUG_TYPE_ERROR ? log::Level::error : log::Level::warning,
               fmt::format("OpenGL: {}", trim(message)));
}

// Synchronous output stops a driver from working on threads of its own.
void forward_debug_messages(bool synchronous) {
    glEnable(GL_DEBUG_OUTPUT);
    if (synchronous) glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(on_message, nullptr);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const int type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR})
        glDebugMessageControl(GL_DEBUG_SOURCE_API, static_cast<GLenum>(type), GL_DONT_CARE, 0, nullptr, GL_TRUE);
}

} // namespace

std::string_view name_of(Profile profile) {
    return profile == Profile::gpu ? "gpu" : "software";
}

bool is_software_renderer(std::string_view renderer) {
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

void start(Function (*find_function)(const char*), DriverOptions options) {
    current = {.renderer = "a driver", .version = "unknown"};
    if (gladLoadGL(find_function) == 0) throw too_old("a driver that has no OpenGL functions");
    current = {.renderer = text(GL_RENDERER), .version = text(GL_VERSION)};
    if (GLAD_GL_VERSION_4_5 == 0) throw too_old(current.description());

    current.software = is_software_renderer(current.renderer);
    current.max_texture_size = integer(GL_MAX_TEXTURE_SIZE);
    current.max_texture_layers = integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    current.max_samples = std::min(integer(GL_MAX_COLOR_TEXTURE_SAMPLES), integer(GL_MAX_DEPTH_TEXTURE_SAMPLES));
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0)
        current.max_anisotropy = integer(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    current.has_program_binaries = integer(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    current.profile = options.profile.value_or(current.software ? Profile::software : Profile::gpu);
    current.tuning = current.profile == Profile::software ? software_tuning : gpu_tuning;
    current.has_llvmpipes_anisotropy = // also where zink runs on it
        current.tuning.anisotropy > 1 && current.renderer.find("llvmpipe") != std::string::npos;

    forward_debug_messages(options.strict);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

const Driver& driver() {
    return current;
}

Error too_old(std::string_view found) {
    return Error("lamina needs OpenGL 4.5, but found {}. Install your GPU's current driver, or Mesa (on Debian and "
                 "Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri), whose software renderer works on "
                 "any machine with LIBGL_ALWAYS_SOFTWARE=1",
                 found);
}

DebugGroup::DebugGroup(std::string_view label) {
    constexpr size_t longest = 255; // every driver takes this much
    label = label.substr(0, longest);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(label.size()), label.data());
}

DebugGroup::~DebugGroup() {
    glPopDebugGroup();
}

} // namespace lamina::gl
