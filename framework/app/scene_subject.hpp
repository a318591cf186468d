#pragma once

#include <lamina/app/subject.hpp>
#include <lamina/render/renderer.hpp>

namespace lamina {

// All of a scene subject that needs no context.
struct PreparedScene {
    Options options;
    StagedScene staged;
    Pipeline pipeline;
    Camera camera;
};

PreparedScene prepare_scene(const Options& options, Stale stale = Stale::refuse);

// A scene with its pipeline and camera, as the options set them up.
class SceneSubject : public Subject {
public:
    explicit SceneSubject(PreparedScene prepared);

    const gl::Texture& draw(ivec2 size, std::optional<double> time, const Input& input) override;
    const gl::Texture& draw_finished(ivec2 size, std::optional<double> time, bool follows) override;
    bool depends_on_time() const override { return renderer.depends_on_time(); }
    Adjustments adjustments() const override;
    Options options(ivec2 size, std::optional<double> time) const override;
    void rebuild(const Options& changed) override;

    // For the last frame's size and time.
    Options options() const { return options(shot.size, shot.at_rest ? std::nullopt : std::optional(shot.time)); }

    // Whether all passes that prepare a scene have had this one. If not, it must be loaded again.
    bool is_prepared_for(const Pipeline& other) const;

    // Another pipeline for this scene.
    Pipeline pipeline_for(const Options& changed) const;

    // Goes to one of the scene's cameras, or with no name to the one that it is seen from by default.
    void use_camera(const std::string& name);

    float scene_size() const { return static_cast<float>(renderer.scene().bounds().diagonal()); }
    const std::vector<std::string>& controls() const { return staged_.controls; }

private:
    void take_baseline();
    void aim(ivec2 size, std::optional<double> time);
    void point_out_idle_shaders();

    Options options_;
    StagedScene staged_;   // without its assets
    Adjustments baseline_; // of the pipeline without the options' switches and settings
    Camera chosen_;        // by the options
    std::set<std::string> prepared_;
    bool is_new_ = true;

public:
    Renderer renderer;
    Pipeline pipeline;
    Shot shot;
};

} // namespace lamina
