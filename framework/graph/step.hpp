#pragma once

#include <lamina/gl/sampler.hpp>
#include <lamina/gl/shader_source.hpp>
#include <lamina/gl/state.hpp>
#include <lamina/gl/texture.hpp>
#include <lamina/gl/uniform.hpp>
#include <lamina/graph/frame.hpp>

#include <set>

namespace lamina {

namespace gl {
class Program;
}

using gl::Format;

// A texture's size: a fraction of the step's view, or so many pixels.
struct Size {
    int divisor = 1;
    ivec2 pixels{0};

    static const Size full;
    static const Size half;
    static Size divided_by(int divisor) { return {divisor}; }
    static Size of(ivec2 pixels) { return {1, pixels}; }

    ivec2 in(ivec2 view) const { return pixels != ivec2(0) ? pixels : (view + divisor - 1) / divisor; }
};
inline const Size Size::full{1};
inline const Size Size::half{2};

enum class StepKind { clear, fullscreen, procedural, meshes, compute, cpu, custom, hook };
enum class ResourceKind { texture, buffer, draw_list };

// Where a hook's function is called, and with what. The structs are in shaders/common/surface.glsl.
enum class HookPoint {
    stage,      // not a function but a whole shader, added to every step that draws meshes or in place of its own
    vertex,     // (inout Vertex vertex), in every step that draws meshes
    fragment,   // (inout Fragment fragment), before the material's maps are read
    surface,    // (inout Surface surface, Fragment fragment), once they have been
    ambient,    // (inout Ambient ambient, Surface surface), for the environment's light
    light,      // (inout Arrival light, Surface surface), for each light before it is reflected
    radiance,   // (inout vec3 radiance, Surface surface), after all lights
    background, // (inout vec3 radiance, vec3 direction), where a view sees no surface
};

struct Read {
    enum class Need {
        required,   // without an earlier writer, the step doesn't run
        optional,   // the shader is compiled with HAS_ALIAS where there is one
        stand_in,   // a constant takes its place
        previous,   // the last version of the frame before
        depth_test, // required, and attached for testing only
    };
    std::string resource;
    std::string alias; // its name in the shader
    Need need = Need::required;
    vec4 stand_in{0};
    std::optional<gl::Sampling> sampling; // else clamped, and linear where the format allows
    std::string place;                    // FILE:LINE, where a shader pass declares it

    bool operator==(const Read&) const = default;
};

struct Write {
    enum class Mode { create, update, update_or_create };
    std::string resource;
    Mode mode = Mode::create;
    ResourceKind kind = ResourceKind::texture;
    std::optional<gl::TextureShape> shape; // else that of the version before; a buffer uses only the format
    size_t bytes = 0;                      // of a buffer that a shader fills
    std::string alias;                     // its name in the shader, if that is not out_RESOURCE
    bool stored = false;                   // as an image, by a step that draws into other targets

    std::string output() const { return alias.empty() ? "out_" + resource.substr(0, resource.find('@')) : alias; }

    bool operator==(const Write&) const = default;
};

struct Hook {
    HookPoint point = HookPoint::surface;
    std::string file;
    std::string pass;
    std::vector<std::string> needs; // it is left out where one of these resources is missing
    std::string variant;            // if given, only the objects with this macro of common/mesh.glsl get it
    std::string function;           // if given, it is called in place of the one that is named like the file
    std::string text;               // if given, it is compiled in place of the file's

    bool operator==(const Hook&) const = default;

    bool is_stage(gl::ShaderStage stage) const { return point == HookPoint::stage && gl::stage_of(file) == stage; }
    bool applies_to(const std::set<std::string>& macros) const { return variant.empty() || macros.contains(variant); }
};

// The part of a step that the plan and its shaders depend on. While it stays the same, nothing is compiled again.
struct StepLayout {
    std::string pass;
    std::string label;
    StepKind kind = StepKind::fullscreen;
    bool enabled = true;
    std::vector<std::string> shaders;
    gl::Defines defines;
    std::vector<Read> reads;
    std::vector<Write> writes;
    std::vector<Hook> hooks;
    gl::Slice slice;
    bool clears = false; // the colour targets and buffers that it creates, since it may not cover them
    bool kept = false;
    int history_frames = 0;

    bool operator==(const StepLayout&) const = default;
};

// Which materials a meshes step draws. Opaque ones are special if a G-buffer cannot hold all that lights them.
enum class Drawn {
    opaque,
    plain,
    special,
    simple,          // plain triangles that no stage but the vertex shader reshapes
    not_simple,      // the other opaque ones
    transmissive,    // those with transmission that are not blended
    layered,         // the blended ones without a fragment shader of their own, in any order
    blended,         // all blended ones, far to near
    blended_special, // those with a fragment shader of their own, far to near
};

// What the function of a `cpu` or `custom` step can reach. Names are those of its reads and writes.
class StepContext {
public:
    virtual bool has(const std::string& resource) const = 0; // for an optional read
    virtual DrawList& draw_list(const std::string& resource) = 0;
    virtual gl::Buffer& buffer(const std::string& resource) = 0;
    virtual gl::Texture& texture(const std::string& resource) = 0;

    // Built from the step's shaders, with its reads bound and its uniforms set.
    virtual gl::Program& program() = 0;

protected:
    ~StepContext() = default;
};

// One piece of a frame's work, as data. Graph makes steps, and these calls describe them further.
struct Step {
    StepLayout layout;
    View view;
    gl::DrawState state;
    gl::Uniforms uniforms;   // the shader must declare these
    gl::Uniforms parameters; // it may declare these
    vec4 clear_color{0};
    ivec3 count{0};  // a compute step's threads; a procedural step's vertices and instances
    float reach = 0; // how far a hook moves vertices; infinite if that is unknown
    Drawn drawn = Drawn::opaque;
    enum class Ids { none, written, read } ids = Ids::none;
    bool is_lit = false;
    bool is_background = false;
    bool skips_asides = false;
    std::string draw_list; // that a meshes step draws
    std::function<void(StepContext&)> run;

    // Each read gets the version of the nearest earlier writer.
    template <class... Names>
    Step& reads(const Names&... resources) {
        (reads_as(resources, resources), ...);
        return *this;
    }
    Step& reads_as(const std::string& alias, const std::string& resource);
    Step& reads_repeating(const std::string& resource); // the texture repeats, and is read through its mips
    Step& reads_optional(const std::string& resource);
    Step& reads_or(const std::string& resource, vec4 stand_in);

    // The shader sees it as previous_RESOURCE, zero at first. `frames` earlier frames make this one right.
    Step& reads_previous(const std::string& resource, int frames = 1);

    // A new version, which the shader writes as out_RESOURCE. With a name only, it has the shape of the last one.
    Step& writes(const std::string& resource);
    Step& writes(const std::string& resource, Format format, Size size = Size::full);
    Step& writes(const std::string& resource, const gl::TextureShape& shape);
    Step& writes_buffer(const std::string& resource, Format texel = Format::RGBA32F, size_t bytes = 0);
    Step& writes_draw_list(const std::string& resource);

    // Draws over the last version.
    Step& updates(const std::string& resource);

    // Changes the last version as the image out_RESOURCE, from the fragment shader of a step that has other targets.
    Step& stores(const std::string& resource);

    // Tests against the view's `depth` and writes to it, starting it if no earlier step has.
    Step& with_depth();
    Step& tests_depth(gl::DepthTest test);

    // Runs only where the stencil has that kind. See Graph::has_stencil.
    Step& only_on(SurfaceKind kind);

    // A meshes step draws this list in place of its view's.
    Step& from_list(const std::string& resource);

    // A meshes step draws what is Drawn::simple into `triangle_ids`. The buffers `drawn` and `drawn_indices` say what
    // the ids stand for: see shaders/common/mesh_from_ids.glsl.
    Step& writes_ids();

    // A meshes step rasterises nothing, and takes each pixel's triangle from those. Each of its programs runs where the
    // depth texture `batches` equals the third number of a draw's last texel.
    Step& from_ids(const std::string& batches);

    // A hook stays out of views that are aside.
    Step& for_the_camera_only();

    // Writes one layer and level. Any but the first continues the texture that the first began.
    Step& slice(int layer, int level = 0);

    // Gives the shader what common/lighting.glsl needs: the lights, the view's lists and occlusion, and the hooks.
    Step& lit(bool with_light_lists = true);

    // Runs again only when its uniforms or inputs change.
    Step& kept();

    Step& set(const std::string& uniform, gl::Uniform value);
    Step& define(const std::string& name, int value = 1);
    Step& draws(Drawn materials);
    Step& blend(gl::Blend mode);
    Step& label(std::string text);
};

} // namespace lamina
