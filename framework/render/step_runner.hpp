#pragma once

#include <lamina/gl/framebuffer.hpp>
#include <lamina/gl/program.hpp>
#include <lamina/render/mesh_drawer.hpp>
#include <lamina/render/storage.hpp>

namespace lamina {

// Carries out one step of a plan, frame after frame, and owns its programs and framebuffers.
class StepRunner final : StepContext {
public:
    StepRunner(const Plan& plan, const Plan::Running& running, Storage& storage, const GpuScene& scene)
        : plan_(plan), running_(running), storage_(storage), mesh_drawer_(scene) {}

    // False for a kept step whose uniforms are those of its last run.
    bool is_stale(const Step& step, const Frame& frame) const;

    void run(const Step& step, const Frame& frame);

    // Fills what the step is about to create with garbage, which shows a missing clear on drivers that forgive it.
    void poison(const Step& step);

    // Throws if the step wrote a NaN or an infinity.
    void check_targets(const Step& step);

private:
    DrawList& draw_list(const std::string& resource) override;
    gl::Buffer& buffer(const std::string& resource) override;
    gl::Texture& texture(const std::string& resource) override;
    gl::Program& program() override { return prepared({}); }

    size_t find(const std::string& name, ResourceKind kind) const;
    std::optional<size_t> find(const std::string& name) const;
    bool is_color_target(const Plan::Target& target) const;
    ivec2 target_size(const Step& step) const;
    gl::Uniforms values_of(const Step& step, const Frame& frame) const;

    void bind_targets();
    gl::Program& prepared(const std::set<std::string>& variant);
    gl::Program build(const std::set<std::string>& variant) const;
    void bind(gl::Program& program, const std::string& name, size_t resource, bool previous, int level);

    const Plan& plan_;
    const Plan::Running& running_;
    Storage& storage_;

    const Step* step_ = nullptr;         // while it runs
    std::optional<gl::Uniforms> values_; // of the last run
    std::map<std::set<std::string>, gl::Program> programs_;
    std::array<std::optional<gl::Framebuffer>, 2> framebuffers_; // by the storage's parity
    gl::VertexArray no_vertices_;
    MeshDrawer mesh_drawer_;
};

} // namespace lamina
