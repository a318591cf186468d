#pragma once

#include <lamina/app/setup.hpp>
#include <lamina/render/renderer.hpp>

#include <variant>

namespace lamina {

// A scene with its pipeline and camera, as the options set them up.
class SceneSubject {
public:
    SceneSubject(StagedScene staged, Pipeline first_pipeline, const Camera& camera, const Options& options);

    const gl::Texture& draw(ivec2 size, double time, const Input& input);
    float scene_size() { return static_cast<float>(renderer.scene().bounds().diagonal()); }
    int history_frames() const { return renderer.plan().history_frames; }

    // Keeps the switches and parameters that the user has changed, for the passes that both pipelines have.
    void change_pipeline(const std::string& name);

    Renderer renderer;
    Pipeline pipeline;
    std::vector<std::string> pipeline_choices = builtin_pipelines(); // and the user's file
    std::vector<std::string> controls;                               // for the top of the panel
    Shot shot;

private:
    std::function<Pipeline(const std::string&)> make_pipeline_;
};

// A demo that draws by itself, with the target that it draws into.
class DemoSubject {
public:
    DemoSubject(const DemoType& type, const Options& options);

    const gl::Texture& draw(ivec2 size, double time, const Input& input);
    static int history_frames() { return 0; }

    std::unique_ptr<Demo> demo;

private:
    struct Target {
        explicit Target(ivec2 size);
        gl::Texture color;
        gl::Texture depth;
        gl::Framebuffer framebuffer;
    };
    std::optional<Target> target_;
};

// What `view` and `render` draw.
using Subject = std::variant<SceneSubject, DemoSubject>;

// Reads and checks all that needs no context, so that mistakes show before a window opens. The result finishes the
// job once there is one; call it once.
std::function<Subject()> prepare_subject(const Options& options);

// Throws under --strict if there has been a warning or a driver error.
void enforce_strictness(const Options& options);

// Throws unless `file` is a name that save_frame can write to.
void check_picture_file(const std::string& file);
void save_frame(const gl::Texture& frame, const std::string& file);

} // namespace lamina
