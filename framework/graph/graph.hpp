#pragma once

#include <lamina/graph/parameter.hpp>
#include <lamina/graph/step.hpp>

#include <list>

namespace lamina {

// Collects one frame's steps from the passes. Nothing is drawn here. Shaders are named as in `#include`.
class Graph {
public:
    explicit Graph(const Frame& of_frame);

    const Frame& frame;

    Step& clear(const std::string& resource, Format format, vec4 color);

    // Runs a fragment shader, which gets `uv`, on every pixel of its targets.
    Step& fullscreen(const std::string& fragment_shader);

    // Draws vertices that the shaders make up from gl_VertexID and gl_InstanceID.
    Step& procedural(std::vector<std::string> shaders, gl::Primitive primitive, int vertices, int instances = 1);

    // Draws the view's draw list, or else all objects. The shader gets surfaces from common/mesh.glsl.
    Step& meshes(const View& view, const std::string& fragment_shader = "common/depth_only.frag");

    // The scene as it looks from `view`, lit, on the environment's colour. Name its targets.
    Step& lit_scene(const View& view);

    // For a pass that lights a G-buffer: draws what that cannot hold over `color`, where `depth` has it.
    void light_special_surfaces();

    // The panorama and the background hooks, where the view's depth is empty. Name its target.
    Step& background(const View& view);

    // Fills a texture's further levels from its first.
    Step& mips(const std::string& resource);

    Step& compute(const std::string& shader, ivec3 threads);
    Step& cpu(std::function<void(StepContext&)> run);

    // For what no other step can say: `run` is called with its targets bound, and may use the gl:: wrappers.
    Step& custom(std::function<void(StepContext&)> run, std::vector<std::string> shaders = {});

    // Has other passes' shaders call the function in `file` that is named like it: snow() in snow.glsl. The hook's
    // reads, defines and uniforms go with it. Its pass's parameters are the uniforms PASS_NAME.
    // With no file, it brings only those. With a `variant`, only objects that have that macro get it.
    Step& hook(HookPoint point, const std::string& file, const std::string& variant = "");

    // For a pass that only adjusts the frame: it counts as running, and its cost is the frame with it less without.
    void works_in_other_passes() { hook(HookPoint::fragment, ""); }

    // Makes a view known to for_each_view.
    void add_view(const View& view) { views_.push_back(view); }

    // Calls `record` for the camera and every view that any pass adds, later passes too, and puts the steps here.
    // Record for all of them: a step whose results nobody reads is dropped.
    void for_each_view(std::function<void(const View&)> record);

    // Of the hooks so far: whether they move vertices or cut holes, and how far they may move a vertex.
    bool changes_geometry() const;
    float vertex_reach() const;

    // Whether a hook so far defines the macro. With SURFACE_EMISSION and SURFACE_SPECULAR, a hook says that it sets
    // those (or occlusion), which a G-buffer otherwise leaves out. With SURFACE_DISCARDS it also runs for depth alone.
    bool hooks_define(const std::string& macro) const;

    bool has_hook(HookPoint point) const;

    // Whether `depth` has a stencil. A pass asks for one by setting Scene::has_stencil as it prepares.
    bool has_stencil() const;

    // Whether a hook so far moves vertices, or is a user's on fragments or surfaces. Those may need a real triangle.
    bool has_users_mesh_hooks() const;

    // Whether any object is Drawn::special.
    bool has_special_surfaces() const;

    // The shape that the latest step to give one gave to a texture.
    std::optional<gl::TextureShape> shape_of(const std::string& resource) const;

    // For the renderer: says whose steps follow. A pass that is off is recorded too, so that the plan can say what
    // is missing because of it.
    void begin_pass(const std::string& name, const Tunable* parameters, bool enabled);
    std::vector<Step> finish() &&;

private:
    struct Author {
        std::string name;
        const Tunable* parameters = nullptr;
        bool enabled = true;
    };
    struct Postponed {
        Author author;
        std::list<Step>::iterator place;
        std::function<void(const View&)> record;
    };

    Step& add(StepKind kind, std::vector<std::string> shaders);
    bool any_hook(const std::function<bool(const Step&, const Hook&)>& holds) const;

    std::list<Step> steps_;
    std::list<Step>::iterator place_ = steps_.end();
    Author author_;
    std::vector<View> views_;
    std::vector<Postponed> postponed_;
};

} // namespace lamina
