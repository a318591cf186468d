#pragma once

#include <lamina/gl/framebuffer.hpp>
#include <lamina/render/mesh_drawer.hpp>
#include <lamina/render/step_program.hpp>
#include <lamina/render/storage.hpp>

namespace lamina {

// What a kept step has made and what from, so that the same step in a later plan need not run again.
struct KeptResult {
    StepLayout layout;
    gl::Uniforms values;
    std::shared_ptr<gl::Program> program;
    std::vector<std::shared_ptr<gl::Texture>> reads;
    std::vector<std::shared_ptr<gl::Texture>> writes;
};

// Carries out one step of a plan, frame after frame, and holds its programs and framebuffers.
class StepRunner final : StepContext {
public:
    StepRunner(const Plan& plan, const Plan::Running& running, Storage& storage, ProgramStore& store,
               const GpuScene& scene)
        : plan_(plan), running_(running), storage_(storage), store_(store), mesh_drawer_(scene) {}

    // False for a kept step whose uniforms are those of its last run.
    bool is_stale(const Step& step, const Frame& frame) const;

    void run(const Step& step, const Frame& frame);

    // Whether any of its programs so far does.
    bool uses(const std::string& uniform) const;

    // Fills the textures that the step is about to create.
    void fill_targets(const Step& step, vec4 value);

    // Throws if the step wrote a NaN or an infinity.
    void check_targets(const Step& step, const Frame& frame);

    // Empty unless it is a kept step that has run, and has only kept textures.
    std::optional<KeptResult> kept_result(const StepLayout& layout);
    void take_over(const Step& step, const KeptResult& result);

private:
    bool has(const std::string& resource) const override { return find(resource).has_value(); }
    DrawList& draw_list(const std::string& resource) override;
    gl::Buffer& buffer(const std::string& resource) override;
    gl::Texture& texture(const std::string& resource) override;
    gl::Program& program() override { return prepared({}); }

    size_t find(const std::string& name, ResourceKind kind) const;
    std::optional<size_t> find(const std::string& name) const;
    ivec2 target_size(const Step& step) const;
    gl::Uniforms values_of(const Step& step, const Frame& frame) const;
    std::optional<std::vector<std::shared_ptr<gl::Texture>>> kept_reads();

    std::vector<const gl::Texture*> color_targets();
    const gl::Texture* depth_target();
    void bind_targets();
    void clear_stores();
    void issue(const Frame& frame);
    gl::Program& prepared(const std::set<std::string>& variant);
    std::shared_ptr<gl::Program> build(const std::set<std::string>& variant) const;
    void bind(gl::Program& program, const Read& read, size_t resource, int level);

    const Plan& plan_;
    const Plan::Running& running_;
    Storage& storage_;
    ProgramStore& store_;

    const Step* step_ = nullptr;         // while it runs
    std::optional<gl::Uniforms> values_; // of the last run
    std::map<std::set<std::string>, std::shared_ptr<gl::Program>> programs_;
    std::array<std::optional<gl::Framebuffer>, 2> framebuffers_; // by the storage's parity
    gl::VertexArray no_vertices_;
    MeshDrawer mesh_drawer_;
};

} // namespace lamina
